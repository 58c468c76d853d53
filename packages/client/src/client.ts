import { homePaths } from "@cueloop/config";
import { runAfter, monotonicMs } from "@cueloop/config/internal";
import type { DaemonEvent, LiveEventName, Method, Params, Result, Role } from "@cueloop/protocol";
import { MAX_WAIT_MS, Subscriptions } from "@cueloop/protocol/internal";
import { errorCode, type Message, type ThreadDiscussion, type ViewName } from "@cueloop/schema";
import type { Launcher } from "./autostart.ts";
import type { Connection } from "./connection.ts";
import { isDaemonGone } from "./handshake.ts";
import { Link } from "./link.ts";

const CALL_TIMEOUT_MS = 30_000;
/** How much longer than its own time-out a wait may take before the daemon counts as unresponsive. */
const WAIT_GRACE_MS = 10_000;
/** A wait ends this long after its time is up, whatever the daemon does. */
const LATE_ANSWER_MS = 250;
/** However short a wait is, a daemon that is only busy has this long to answer it. */
const MIN_ANSWER_MS = 1500;
const FIRST_RETRY_DELAY_MS = 10;
const MAX_RETRY_DELAY_MS = 1000;

export interface ConnectOptions {
  /** Defaults to `$CUELOOP_HOME`, then `~/.cueloop`. */
  home?: string;
  /** Start a daemon when there is none, and retry a call whose connection is lost. */
  autostart?: boolean;
  /** What to start when `$CUELOOP_EXECUTABLE` is unset. Defaults to `cueloop` on the PATH. */
  launcher?: Launcher;
  /** Defaults to `owner`. */
  role?: Role;
  author?: string;
  /** The agents that this process runs under. A Thread's own agent is refused its verdict. */
  agents?: Params<"daemon.hello">["agents"];
  /** How long a running daemon has to answer at first. Defaults to 10 s. */
  handshakeTimeoutMs?: number;
}

interface WaitOptions {
  timeoutMs?: number;
  /** The id of a Message that the caller has had. While that is the Thread's last, this waits for another. */
  after?: string;
}

interface AgentWaitOptions extends WaitOptions {
  /** The caller is the agent whose work is under review, so the wait also ends when a failed check goes back to it. */
  checkReportBy: "command" | "mcp";
}

type AgentWaitResult = WaitResult | { type: "check-failed"; report: { id: string; text: string } };

export type WaitResult =
  | { type: "resolved"; thread: ThreadDiscussion; message: Message }
  | { type: "deleted" }
  | { type: "timed-out" };

export interface SubscribeOptions {
  /** Events about the present moment that are wanted too. */
  live?: LiveEventName[];
  /** Called each time the subscription is made again. If `fresh`, events were lost: fetch everything. */
  onResume?: (resumed: { fresh: boolean }) => void;
}

export class DaemonClient {
  readonly #link: Link;
  readonly #retries: boolean;
  readonly #disconnectListeners = new Set<() => void>();
  readonly #subscriptions = new Subscriptions();
  readonly #keyPrefix = [Date.now(), process.pid, Math.random() * 2 ** 53]
    .map((n) => n.toString(36))
    .join("-");
  #calls = 0;

  static async connect(options: ConnectOptions = {}): Promise<DaemonClient> {
    const client = new DaemonClient(options);
    await client.#retrying(client.#retries ? CALL_TIMEOUT_MS : 0, isDaemonGone, () => Promise.resolve());
    return client;
  }

  private constructor({ home, autostart = false, launcher, role = "owner", ...rest }: ConnectOptions) {
    this.#retries = autostart;
    this.#link = new Link({
      ...rest,
      paths: homePaths(home),
      role,
      autostart,
      launcher,
      onConnect: (connection) => (connection.onEvent = (event) => this.#subscriptions.hear(event)),
      onDisconnect: () => this.#onDisconnect(),
    });
  }

  /** Every call carries a request key, so a change that is retried is made once. Pass your own to retry it yourself. */
  async call<M extends Method, V extends ViewName = "full">(
    method: M,
    params: Params<M> & { view?: V },
    options: { requestKey?: string; timeoutMs?: number } = {},
  ): Promise<Result<M, V>> {
    const parksMs =
      method === "session.wait" ? ((params as Params<"session.wait">).timeoutMs ?? 60_000) : undefined;
    const {
      requestKey = `${this.#keyPrefix}-${this.#calls++}`,
      timeoutMs = parksMs === undefined ? CALL_TIMEOUT_MS : parksMs + WAIT_GRACE_MS,
    } = options;
    const retryMs = this.#retries && method !== "daemon.shutdown" ? CALL_TIMEOUT_MS : 0;
    const result = await this.#retrying(retryMs, isDaemonGone, (connection) =>
      connection.request(method, params, { timeoutMs, requestKey }),
    );
    // The daemon answers in the view that was asked for, which the table's schema cannot express.
    return result as Result<M, V>;
  }

  /**
   * Waits for a Thread's verdict, through any number of daemon restarts, until the first deadline.
   * Throws `not_found` if the Thread does not exist to begin with.
   */
  wait(id: string, options: AgentWaitOptions): Promise<AgentWaitResult>;
  wait(id: string, options?: WaitOptions): Promise<WaitResult>;
  async wait(
    id: string,
    { checkReportBy: route, ...options }: Partial<AgentWaitOptions> = {},
  ): Promise<AgentWaitResult> {
    const deadline = monotonicMs() + (options.timeoutMs ?? Infinity);
    for (let { timeoutMs } = options; ; timeoutMs = Math.max(0, deadline - monotonicMs())) {
      const result = await this.#waitWithin(id, { ...options, timeoutMs }, route !== undefined);
      if (result.type !== "report-due") return result;
      const report = route && (await this.call("session.takeCheckReport", { id, route }));
      if (report) return { type: "check-failed", report };
    }
  }

  #waitWithin(id: string, { timeoutMs = Infinity, after }: WaitOptions, takesCheckReport: boolean) {
    let cancelTimer = () => {};
    const late = new Promise<WaitResult>((resolve) => {
      const lateMs = Math.max(timeoutMs + LATE_ANSWER_MS, MIN_ANSWER_MS);
      cancelTimer = runAfter(lateMs, () => resolve({ type: "timed-out" }));
    });
    return Promise.race([this.#wait(id, timeoutMs, after, takesCheckReport), late]).finally(cancelTimer);
  }

  async #wait(
    id: string,
    timeoutMs: number,
    after: string | undefined,
    takesCheckReport: boolean,
  ): Promise<WaitResult | { type: "report-due" }> {
    const deadline = monotonicMs() + timeoutMs;
    const leftMs = () => Math.max(0, deadline - monotonicMs());
    let existed = false;
    try {
      do {
        const thread = await this.#retrying(leftMs(), mayRecover, (connection) => {
          // The first request does not park, so that a Thread that never was can be told from one that was deleted.
          const parkMs = existed ? Math.min(leftMs(), MAX_WAIT_MS) : 0;
          const params = {
            id,
            timeoutMs: parkMs,
            after,
            view: "discussion",
            ...(takesCheckReport && { takesCheckReport }),
          };
          return connection.request("session.wait", params, { timeoutMs: parkMs + WAIT_GRACE_MS });
        });
        if (thread && "contentId" in thread && thread.message)
          return { type: "resolved", thread, message: thread.message };
        if (thread && takesCheckReport) return { type: "report-due" };
        existed = true;
      } while (leftMs() > 0);
    } catch (error) {
      if (existed && errorCode(error) === "not_found") return { type: "deleted" };
      if (!mayRecover(error)) throw error;
    }
    return { type: "timed-out" };
  }

  /**
   * The verdicts before a Thread's current one that its agent has not had, oldest first. Hand them over with it,
   * and acknowledge each: left pending, they would reach the agent after it.
   */
  async earlierMessages({ id, message }: ThreadDiscussion): Promise<Message[]> {
    const { messages } = await this.call("delivery.handOver", { threadId: id, messageId: message?.id });
    return messages.slice(0, -1);
  }

  /**
   * Listens to the events of all Threads. After a lost connection it reconnects and replays what was missed.
   * Resolves, once the daemon is listening, to the function that stops.
   */
  async subscribe(
    listener: (event: DaemonEvent) => void,
    options: SubscribeOptions = {},
  ): Promise<() => void> {
    const stop = this.#subscriptions.add(listener, options);
    try {
      await this.#retrying(this.#retries ? CALL_TIMEOUT_MS : 0, isDaemonGone, (connection) =>
        this.#subscribeOn(connection),
      );
    } catch (error) {
      stop();
      throw error;
    }
    return stop;
  }

  /** Called when the connection is lost, but not when this client closes it. Returns the function that stops. */
  onDisconnect(listener: () => void): () => void {
    this.#disconnectListeners.add(listener);
    return () => void this.#disconnectListeners.delete(listener);
  }

  close(): void {
    this.#link.close();
  }

  #subscribeOn(connection: Connection): Promise<boolean> {
    return this.#subscriptions.subscribeOn(connection, (params) =>
      connection.request("events.subscribe", params, { timeoutMs: CALL_TIMEOUT_MS }),
    );
  }

  #onDisconnect(): void {
    for (const listener of this.#disconnectListeners) listener();
    if (this.#subscriptions.isEmpty) return;
    const isWanted = () => !this.#subscriptions.isEmpty && !this.#link.isClosed;
    this.#retrying(Infinity, isWanted, (connection) => this.#subscribeOn(connection)).then(
      (fresh) => this.#subscriptions.tellResumed(fresh),
      () => {}, // Nobody is listening any more.
    );
  }

  async #retrying<T>(
    withinMs: number,
    shouldRetry: (error: unknown) => boolean,
    attempt: (connection: Connection) => Promise<T>,
  ): Promise<T> {
    const deadline = monotonicMs() + withinMs;
    for (let failures = 0; ; failures++) {
      try {
        return await attempt(await this.#link.connection());
      } catch (error) {
        const leftMs = deadline - monotonicMs();
        if (leftMs <= 0 || !shouldRetry(error)) throw error;
        const delayMs = Math.min(FIRST_RETRY_DELAY_MS * 2 ** failures, MAX_RETRY_DELAY_MS, leftMs);
        await new Promise<void>((resolve) => runAfter(delayMs, resolve));
      }
    }
  }
}

/** A wait outlasts a daemon that is gone or frozen. */
function mayRecover(error: unknown): boolean {
  return isDaemonGone(error) || errorCode(error) === "unresponsive";
}
