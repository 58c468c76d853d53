/** The client's half of the wire, for any transport: it numbers requests, and hands each reply to its caller. */
import { type ErrorCode, limitError } from "@cueloop/schema/internal";
import * as v from "valibot";
import { encodeWithAttached, type Frame, MAX_REQUEST_BYTES } from "./framing.ts";
import { type DaemonEvent, DaemonFrameSchema, NO_REQUEST_ID } from "./replies.ts";

interface Ends {
  byteLength: (text: string) => number;
  toError: (code: ErrorCode, message: string, hint: string | undefined) => Error;
  onEvent: (event: DaemonEvent) => void;
}

export interface OutgoingRequest {
  /** What to write as UTF-8, in order. */
  parts: string[];
  reply: Promise<unknown>;
  /** Stops the wait for the reply. The daemon is not told. */
  fail: (error: unknown) => void;
}

export class Exchange {
  readonly #ends: Ends;
  readonly #inFlight = new Map<number, { resolve(result: unknown): void; reject(error: unknown): void }>();
  #nextId = 1;

  constructor(ends: Ends) {
    this.#ends = ends;
  }

  /** Throws `too_large` for a request that the daemon would refuse. */
  begin(method: string, params: unknown, requestKey: string | undefined): OutgoingRequest {
    const { byteLength, toError } = this.#ends;
    const id = this.#nextId++;
    // A whole diff is slow to escape as JSON and parse again. Other results hold too little text to gain from this.
    const attach = method === "session.content" || undefined;
    const parts = encodeWithAttached({ id, method, params, requestKey, attach }, byteLength);
    const bytes = parts.reduce((sum, part) => sum + byteLength(part), 0);
    if (bytes > MAX_REQUEST_BYTES) {
      const subject = `A request of ${Math.ceil(bytes / 2 ** 20)} MiB`;
      const { message, hint } = limitError("request", subject, "Review less at a time.");
      throw toError("too_large", message, hint);
    }
    const reply = new Promise((resolve, reject) => this.#inFlight.set(id, { resolve, reject }));
    return {
      parts,
      reply: reply.finally(() => this.#inFlight.delete(id)),
      fail: (error) => this.#inFlight.get(id)?.reject(error),
    };
  }

  /** Returns false if the frame is neither a reply nor an event. */
  take(frame: Frame): boolean {
    const parsed = frame.type === "value" ? v.safeParse(DaemonFrameSchema, frame.value) : undefined;
    if (!parsed?.success) return false;
    const message = parsed.output;
    if ("event" in message) this.#ends.onEvent(message);
    else if ("result" in message) this.#inFlight.get(message.id)?.resolve(message.result);
    else {
      // A newer daemon may send a code that the catalogue lacks, which is passed on as it is.
      const { code, message: text, hint } = message.error;
      const error = this.#ends.toError(code as ErrorCode, text, hint);
      if (message.id === NO_REQUEST_ID) this.failAll(error);
      else this.#inFlight.get(message.id)?.reject(error);
    }
    return true;
  }

  failAll(error: Error): void {
    for (const call of this.#inFlight.values()) call.reject(error);
  }
}
