/** One WebSocket to the daemon: requests out, replies and events in. It knows nothing of retries. */
import { type DaemonEvent, FrameDecoder, MAX_REPLY_BYTES } from "@cueloop/protocol";
import {
  CLOSE_CODES,
  type CloseCause,
  Exchange,
  SUBPROTOCOLS,
  WEB_SOCKET_PATH,
  type Welcome,
  WelcomeSchema,
} from "@cueloop/protocol/internal";
import { CueloopError } from "@cueloop/schema";
import * as v from "valibot";
import { WORDS } from "./status.ts";

/** A network that swallows packets would otherwise hold an attempt for minutes. */
const WELCOME_TIMEOUT_MS = 10_000;

const utf8 = new TextEncoder();

interface Listeners {
  onWelcome(welcome: Welcome): void;
  onEvent: (event: DaemonEvent) => void;
  /** Called once, whether or not there was a welcome. */
  onClose(cause: CloseCause | "lost"): void;
}

export class Socket {
  readonly #socket: WebSocket;
  readonly #exchange: Exchange;
  readonly #listeners: Listeners;
  readonly #ended = new AbortController();
  readonly #welcomeTimer = setTimeout(() => this.abandon(), WELCOME_TIMEOUT_MS);

  constructor({ credential, code }: { credential?: string; code?: string }, listeners: Listeners) {
    this.#listeners = listeners;
    this.#exchange = new Exchange({
      byteLength: (text) => utf8.encode(text).length,
      toError: (errorCode, message, hint) => new CueloopError(errorCode, message, { hint }),
      onEvent: listeners.onEvent,
    });
    this.#socket = new WebSocket(location.origin.replace(/^http/, "ws") + WEB_SOCKET_PATH, [
      SUBPROTOCOLS.wire,
      ...(credential === undefined ? [] : [SUBPROTOCOLS.credential + credential]),
      ...(code === undefined ? [] : [SUBPROTOCOLS.code + code]),
    ]);
    this.#socket.binaryType = "arraybuffer";

    const decoder = new FrameDecoder(MAX_REPLY_BYTES);
    const { signal } = this.#ended;
    const onMessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      if (typeof data === "string") {
        listeners.onWelcome(v.parse(WelcomeSchema, JSON.parse(data)));
        clearTimeout(this.#welcomeTimer);
      } else if (!decoder.push(new Uint8Array(data)).every((frame) => this.#exchange.take(frame)))
        this.abandon();
    };
    this.#socket.addEventListener("message", onMessage, { signal });
    this.#socket.addEventListener("close", (event) => this.#end(causeOf(event.code)), { signal });
  }

  async request(method: string, params: unknown, timeoutMs: number, requestKey?: string): Promise<unknown> {
    if (this.#socket.readyState !== WebSocket.OPEN) throw disconnected();
    const { parts, reply, fail } = this.#exchange.begin(method, params, requestKey);
    const timer = setTimeout(() => fail(unresponsive()), timeoutMs);
    for (const part of parts) this.#socket.send(part);
    return reply.finally(() => clearTimeout(timer));
  }

  /** Gives up at once. Closing a dead connection politely would take as long as waiting for it. */
  abandon(): void {
    this.#socket.close();
    this.#end("lost");
  }

  #end(cause: CloseCause | "lost"): void {
    if (this.#ended.signal.aborted) return;
    this.#ended.abort();
    clearTimeout(this.#welcomeTimer);
    // A request that was too large must not be retried, or it would end every later connection too.
    const { message, hint } = WORDS.oversized;
    this.#exchange.failAll(
      cause === "oversized" ? new CueloopError("too_large", message, { hint }) : disconnected(),
    );
    this.#listeners.onClose(cause);
  }
}

const causeOf = (code: number) =>
  (Object.keys(CLOSE_CODES) as CloseCause[]).find((cause) => CLOSE_CODES[cause] === code) ?? "lost";

export const disconnected = () =>
  new CueloopError("disconnected", "There is no connection to the daemon.", {
    hint: "Try again once this page has reconnected.",
  });

const unresponsive = () =>
  new CueloopError("unresponsive", "The daemon did not answer in time.", {
    hint: "Check whether it took effect before you try again.",
  });
