import type { RequestId, Transport } from "@modelcontextprotocol/server";
import type { ToolCall } from "./tool.ts";

/** Tells a tool when the reply to its call has been written, which the SDK does not. */
export class Replies {
  readonly #awaited = new Map<RequestId, (written: boolean) => void>();

  constructor(transport: Transport) {
    const send = transport.send.bind(transport);
    transport.send = (message, options) => {
      const sending = send(message, options);
      const id = "method" in message ? undefined : message.id;
      const settle = id !== undefined && this.#awaited.get(id);
      if (!settle) return sending;
      this.#awaited.delete(id);
      // The transport resolves once stdout has queued the bytes. An empty write ends when they have all been taken.
      void sending.then(
        () => process.stdout.write("", (error) => settle(!error && "result" in message)),
        () => settle(false),
      );
      return sending;
    };
  }

  /** False if the call is cancelled first, or its reply cannot be written. */
  written({ id, signal }: ToolCall): Promise<boolean> {
    return new Promise((resolve) => {
      if (signal.aborted) return resolve(false);
      this.#awaited.set(id, resolve);
      signal.addEventListener("abort", () => this.#awaited.delete(id) && resolve(false));
    });
  }
}
