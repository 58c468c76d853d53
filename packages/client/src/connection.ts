/** One stream to one daemon: requests out, replies and events in. It knows nothing of retries. */
import { once } from "node:events";
import net from "node:net";
import path from "node:path";
import type { Duplex } from "node:stream";
import type { HomePaths } from "@cueloop/config";
import { checkOwnFolder, runAfter } from "@cueloop/config/internal";
import {
  type AnyResult,
  type DaemonEvent,
  type Frame,
  FrameDecoder,
  MAX_REPLY_BYTES,
  type Method,
} from "@cueloop/protocol";
import { Exchange, resultSchemaOf } from "@cueloop/protocol/internal";
import { errorCode, errorMessage } from "@cueloop/schema";
import { describeIssue } from "@cueloop/schema/internal";
import * as v from "valibot";
import { DaemonClientError, SANDBOX_HINT, STUCK_HINT } from "./error.ts";

const RESTART_HINT = "Run: cueloop daemon restart";
/** These mean that the socket is missing, was left by a killed daemon, or belongs to one too busy to accept. */
const NOBODY_LISTENING = ["ENOENT", "ENOTDIR", "ECONNREFUSED", "ENOTSOCK", "ECONNRESET", "EAGAIN"];

interface RequestOptions {
  timeoutMs: number;
  requestKey?: string;
  /** Stops the wait for the reply. The daemon is not told. */
  signal?: AbortSignal;
}

export class Connection {
  onEvent: (event: DaemonEvent) => void = () => {};
  /** Settles when the socket has closed, for whatever reason. */
  readonly closed: Promise<void>;
  /** Why this end closed the stream, if it did so because of what the daemon sent. */
  fault: Error | undefined;
  readonly #socket: Duplex;
  readonly #exchange = new Exchange({
    byteLength: (text) => Buffer.byteLength(text),
    toError: (code, message, hint) => new DaemonClientError(code, message, { hint }),
    onEvent: (event) => this.onEvent(event),
  });

  /** Throws `not_running` if nobody is listening. */
  static async dial({ socket: file, home }: HomePaths): Promise<Connection> {
    const socket = net.connect(file).on("error", () => socket.destroy());
    try {
      await once(socket, "connect");
      checkOwnFolder(path.dirname(file));
      return new Connection(socket);
    } catch (cause) {
      socket.destroy();
      if (NOBODY_LISTENING.includes(errorCode(cause) ?? "")) {
        throw new DaemonClientError("not_running", `No daemon is running for ${home}.`, {
          hint: "Start one with: cueloop daemon",
        });
      }
      if (errorCode(cause) === "EPERM") {
        const message = `A sandbox keeps this command from the daemon: ${errorMessage(cause)}`;
        const hint = `${SANDBOX_HINT} To open the sandbox, allow the socket ${file}.`;
        throw new DaemonClientError("unreachable", message, { hint, cause });
      }
      throw new DaemonClientError("unreachable", `Could not connect to the daemon: ${errorMessage(cause)}`, {
        hint: `Check that ${home} is yours, or set CUELOOP_HOME. Inside a sandbox, allow the socket ${file}.`,
        cause,
      });
    }
  }

  constructor(socket: Duplex, decoder = new FrameDecoder(MAX_REPLY_BYTES)) {
    this.#socket = socket;
    socket.on("data", (chunk: Buffer) => decoder.push(chunk).forEach((frame) => this.#take(frame)));
    this.closed = new Promise((resolve) =>
      socket.once("close", () => {
        resolve();
        this.#exchange.failAll(disconnected());
      }),
    );
  }

  get isOpen(): boolean {
    return this.#socket.writable;
  }

  async request<M extends Method>(
    method: M,
    params: unknown,
    { timeoutMs, requestKey, signal }: RequestOptions,
  ): Promise<AnyResult<M>> {
    if (!this.isOpen) throw disconnected();
    signal?.throwIfAborted();
    const { parts, reply, fail } = this.#exchange.begin(method, params, requestKey);

    const onAbort = () => fail(signal?.reason);
    signal?.addEventListener("abort", onAbort);
    const cancelTimer = runAfter(timeoutMs, () => fail(unresponsive(method, timeoutMs)));
    for (const part of parts) this.#socket.write(part);
    const result = await reply.finally(() => {
      cancelTimer();
      signal?.removeEventListener("abort", onAbort);
    });

    const parsed = v.safeParse(await resultSchemaOf(method), result, { abortEarly: true });
    if (!parsed.success) throw badReply(`${method}: ${describeIssue(parsed.issues[0])}`);
    return parsed.output as AnyResult<M>;
  }

  close(): void {
    this.#socket.destroy();
  }

  /** Stops reading, and gives the stream to the caller. No request may be in flight. */
  release(): Duplex {
    return this.#socket.pause().removeAllListeners("data");
  }

  #take(frame: Frame): void {
    if (this.#exchange.take(frame)) return;
    this.fault ??= badReply(frame.type === "too-large" ? `over ${frame.limit} bytes` : "no reply or event");
    this.#exchange.failAll(this.fault);
    this.close();
  }
}

function disconnected(): DaemonClientError {
  return new DaemonClientError("disconnected", "The connection to the daemon was lost.", {
    hint: "See why with: cueloop daemon logs",
  });
}

function unresponsive(method: string, timeoutMs: number): DaemonClientError {
  const message = `The daemon did not answer ${method} within ${Math.ceil(timeoutMs / 1000)} s.`;
  return new DaemonClientError("unresponsive", message, {
    hint: STUCK_HINT,
  });
}

function badReply(cause: string): DaemonClientError {
  return new DaemonClientError("bad_reply", `The daemon sent something unexpected (${cause}).`, {
    hint: RESTART_HINT,
  });
}
