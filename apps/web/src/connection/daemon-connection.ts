/** Keeps the page connected to the daemon. Its `call`, `subscribe` and `onDisconnect` work as DaemonClient's do. */
import type { DaemonEvent, LiveEventName, Method, Params, Result } from "@cueloop/protocol";
import { APP_ID_META, type CloseCause, Subscriptions, type Welcome } from "@cueloop/protocol/internal";
import { CueloopError, errorCode, type ViewName } from "@cueloop/schema";
import { hasErrorCode } from "@cueloop/schema/internal";
import { signal } from "@preact/signals";
import {
  codeIn,
  keepCredential,
  onCredentialChange,
  readCredential,
  takeCodeFromAddress,
} from "./credential.ts";
import { disconnected, Socket } from "./socket.ts";
import { type ConnectionStatus, type Notice, type Refusal, WORDS } from "./status.ts";

/** How long a call waits for a connection, and repeats itself over new ones. */
const RETRY_FOR_MS = 30_000;
/** This allows for a large diff on a slow link. */
const CALL_TIMEOUT_MS = 120_000;
/** How long the daemon has to answer when the page wakes or the network returns. */
const WAKE_TIMEOUT_MS = 10_000;
/** A page that is in view asks this often whether its connection is alive. The answer may wait behind a large diff. */
const HEARTBEAT_MS = 30_000;
const FIRST_RETRY_DELAY_MS = 100;
const MAX_RETRY_DELAY_MS = 3000;
/** How long the page says that something has happened, when nothing is left to do about it. */
const NOTICE_MS = 8000;

const REFUSALS: Refusal[] = ["unpaired", "revoked", "link-used", "link-expired", "too-many-attempts"];

interface SubscribeOptions {
  live?: LiveEventName[];
  /** Called each time the subscription is made again. If `fresh`, events were lost: fetch everything. */
  onResume?: (resumed: { fresh: boolean }) => void;
}

export class DaemonConnection {
  readonly status = signal<ConnectionStatus>({ type: "connecting" });
  readonly #subscriptions = new Subscriptions();
  readonly #disconnectListeners = new Set<() => void>();
  readonly #keyPrefix = crypto.getRandomValues(new Uint32Array(3)).join("-");
  #calls = 0;
  #socket: Socket | undefined;
  #code: string | undefined;
  #runId: string | undefined;
  #failures = 0;
  #retryTimer: ReturnType<typeof setTimeout> | undefined;

  /** Call this once, before anything else reads the page's address. */
  start(): void {
    this.#code = takeCodeFromAddress();
    // A link that is pasted into an open tab changes only the fragment.
    addEventListener("hashchange", () => this.#pairBy(takeCodeFromAddress()));
    onCredentialChange(() => this.#connect());
    addEventListener("online", () => this.#check(WAKE_TIMEOUT_MS));
    document.addEventListener("visibilitychange", () => document.hidden || this.#check(WAKE_TIMEOUT_MS));
    setInterval(() => document.hidden || this.#check(HEARTBEAT_MS), HEARTBEAT_MS);
    this.#connect();
  }

  /** Pairs by a pasted link, for an installed app that has no address bar. Returns false if the text has no code. */
  pair(link: string): boolean {
    const code = codeIn(link);
    this.#pairBy(code);
    return code !== undefined;
  }

  /** Every call carries a request key, so a change that is retried is made once. Pass your own to retry it yourself. */
  async call<M extends Method, V extends ViewName = "full">(
    method: M,
    params: Params<M> & { view?: V },
    options: { requestKey?: string; timeoutMs?: number } = {},
  ): Promise<Result<M, V>> {
    const { requestKey = `${this.#keyPrefix}-${this.#calls++}`, timeoutMs = CALL_TIMEOUT_MS } = options;
    const result = await this.#retrying((socket) => socket.request(method, params, timeoutMs, requestKey));
    // The daemon that served this page answers in the shape of the table that both were built from.
    return result as Result<M, V>;
  }

  /**
   * Listens to the events of all Threads, and replays what was missed after a lost connection. Resolves to the function
   * that stops. While there is no connection it resolves at once, and `onResume` says when there is one.
   */
  async subscribe(
    listener: (event: DaemonEvent) => void,
    options: SubscribeOptions = {},
  ): Promise<() => void> {
    if (this.status.peek().type === "connecting") await this.#nextStatus();
    const stop = this.#subscriptions.add(listener, options);
    const socket = this.#openSocket();
    if (socket) await this.#subscribeOn(socket);
    return stop;
  }

  /** Returns the function that stops. */
  onDisconnect(listener: () => void): () => void {
    this.#disconnectListeners.add(listener);
    return () => void this.#disconnectListeners.delete(listener);
  }

  #openSocket(): Socket | undefined {
    return this.status.peek().type === "connected" ? this.#socket : undefined;
  }

  #pairBy(code: string | undefined): void {
    if (code === undefined) return;
    this.#code = code;
    this.#socket?.abandon();
    this.#connect();
  }

  #connect(): void {
    if (this.#socket) return;
    clearTimeout(this.#retryTimer);
    const socket: Socket = new Socket(
      { credential: readCredential(), code: this.#code },
      {
        onWelcome: (welcome) => this.#onWelcome(socket, welcome),
        onEvent: (event) => this.#subscriptions.hear(event),
        onClose: (cause) => this.#onClose(cause),
      },
    );
    this.#socket = socket;
  }

  /** A phone that has slept or changed its network may hold a connection that is dead without its knowing. */
  #check(timeoutMs: number): void {
    const socket = this.#openSocket();
    if (socket) socket.request("daemon.ping", {}, timeoutMs).catch(() => socket.abandon());
    else if (this.status.peek().type === "reconnecting") this.#connect();
  }

  #onWelcome(socket: Socket, welcome: Welcome): void {
    if (welcome.credential !== undefined) keepCredential(welcome.credential);
    const notice = this.#noticeOf(welcome);
    const status: ConnectionStatus = { type: "connected", notice };
    this.#code = undefined;
    this.#failures = 0;
    this.#runId = welcome.runId;
    if (!this.#subscriptions.isEmpty)
      void this.#subscribeOn(socket).then(
        (fresh) => fresh === undefined || this.#subscriptions.tellResumed(fresh),
      );
    this.status.value = status;
    if (notice && notice !== "upgraded")
      setTimeout(
        () => this.status.peek() === status && (this.status.value = { type: "connected" }),
        NOTICE_MS,
      );
  }

  #noticeOf({ appId, runId }: Welcome): Notice | undefined {
    const ownId = document.querySelector<HTMLMetaElement>(`meta[name="${APP_ID_META}"]`)?.content;
    const before = this.status.peek();
    if (ownId !== appId) return "upgraded";
    if (before.type === "reconnecting" && before.cause === "oversized") return "oversized";
    return this.#runId !== undefined && this.#runId !== runId ? "restarted" : undefined;
  }

  #onClose(cause: CloseCause | "lost"): void {
    const before = this.status.peek();
    this.#socket = undefined;
    if (isRefusal(cause)) {
      this.#code = undefined;
      this.status.value = { type: "refused", cause };
    } else {
      // An attempt that fails says less than the daemon did when it closed the connection.
      if (before.type !== "reconnecting" || cause !== "lost")
        this.status.value = { type: "reconnecting", cause };
      const delayMs = Math.min(FIRST_RETRY_DELAY_MS * 2 ** this.#failures++, MAX_RETRY_DELAY_MS);
      this.#retryTimer = setTimeout(() => this.#connect(), delayMs);
    }
    if (before.type === "connected") for (const listener of this.#disconnectListeners) listener();
  }

  /** Resolves to whether events were lost. If it fails, the connection is given up, and the next one subscribes. */
  #subscribeOn(socket: Socket): Promise<boolean | undefined> {
    const ask = (params: unknown) =>
      socket.request("events.subscribe", params, CALL_TIMEOUT_MS) as Promise<Result<"events.subscribe">>;
    return this.#subscriptions.subscribeOn(socket, ask).catch(() => {
      socket.abandon();
      return undefined;
    });
  }

  async #retrying(attempt: (socket: Socket) => Promise<unknown>): Promise<unknown> {
    // A sleeping phone stops `performance.now`, and a call must not go out long after the person made it.
    const deadline = Date.now() + RETRY_FOR_MS;
    let wasSent = false;
    while (Date.now() < deadline) {
      const status = this.status.peek();
      if (status.type === "refused")
        throw new CueloopError("forbidden", WORDS[status.cause].message, { hint: WORDS[status.cause].hint });
      const socket = this.#openSocket();
      wasSent ||= socket !== undefined;
      try {
        if (socket) return await attempt(socket);
      } catch (error) {
        if (!hasErrorCode(error, "disconnected", "stopping")) throw error;
        if (errorCode(error) === "disconnected" && this.#openSocket() !== socket) continue;
      }
      await this.#nextStatus(deadline - Date.now());
    }
    if (!wasSent) throw disconnected();
    throw new CueloopError("disconnected", "The connection was lost before the daemon answered.", {
      hint: "If you were sending something, check whether it arrived before you send it again.",
    });
  }

  /** Resolves when the status changes, or when the time is up. */
  #nextStatus(withinMs = RETRY_FOR_MS): Promise<void> {
    const before = this.status.peek();
    return new Promise((resolve) => {
      const timer = setTimeout(finish, withinMs);
      const unsubscribe = this.status.subscribe((status) => status === before || finish());
      function finish(): void {
        clearTimeout(timer);
        unsubscribe();
        resolve();
      }
    });
  }
}

const isRefusal = (cause: string): cause is Refusal => REFUSALS.some((refusal) => refusal === cause);
