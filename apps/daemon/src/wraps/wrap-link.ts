/** The daemon's connection to one `cueloop wrap`. A wrap that is stopped or hangs delays one request, and no other. */
import net from "node:net";
import { encodeFrame, FrameDecoder, MAX_REQUEST_BYTES } from "@cueloop/protocol";
import {
  WRAP_PROTOCOL,
  type WrapInput,
  type WrapMessage,
  WrapMessageSchema,
  type WrapRefusal,
  type WrapRequest,
  type WrapView,
} from "@cueloop/protocol/internal";
import * as v from "valibot";

const REPLY_TIMEOUT_MS = 2000;

type Question = Extract<WrapRequest, { id: number }>;

export class WrapLink {
  /** The version that the wrap speaks, if that is not this daemon's. */
  otherProtocol: number | undefined;
  readonly #socket: net.Socket;
  readonly #onChange: () => void;
  readonly #waiting = new Map<number, (reply?: WrapMessage) => void>();
  #nextId = 0;
  /** The wrap is suspended or has missed a reply, and has said nothing since. */
  #isSilent = false;

  constructor(file: string, onChange: () => void, onClose: () => void) {
    const decoder = new FrameDecoder(MAX_REQUEST_BYTES);
    this.#onChange = onChange;
    this.#socket = net.connect(file).unref();
    // An error is followed by `close`.
    this.#socket.on("error", () => {});
    this.#socket.on("close", () => {
      this.#fallSilent();
      onClose();
    });
    this.#socket.on("data", (chunk: Buffer) => {
      for (const frame of decoder.push(chunk)) {
        const message = v.safeParse(WrapMessageSchema, frame.type === "value" && frame.value);
        if (message.success && this.otherProtocol === undefined) this.#receive(message.output);
      }
    });
  }

  /** A wrap closes its socket only when it ends. */
  get isClosed(): boolean {
    return this.#socket.destroyed;
  }

  /** Resolves to undefined when the wrap does not answer. */
  async look(): Promise<WrapView | undefined> {
    const reply = this.#isSilent ? undefined : await this.#ask({ type: "look", id: this.#nextId++ });
    return reply?.type === "view" ? reply.view : undefined;
  }

  /** Throws when it is not known whether the input was typed. */
  async type(input: WrapInput): Promise<WrapRefusal | "gone" | undefined> {
    if (this.isClosed) return "gone";
    if (this.#isSilent) return "unreadable";
    const reply = await this.#ask({ type: "type", id: this.#nextId++, input });
    if (reply?.type === "typed") return reply.refusal;
    throw new Error(this.isClosed ? "The agent has exited." : "The agent's cueloop wrap did not answer.");
  }

  /** Lets the person's keys through again. */
  release(): void {
    this.#socket.write(encodeFrame({ type: "release" } satisfies WrapRequest));
  }

  close(): void {
    this.#socket.destroy();
  }

  #ask(question: Question): Promise<WrapMessage | undefined> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.#fallSilent(), REPLY_TIMEOUT_MS).unref();
      this.#waiting.set(question.id, (reply) => {
        clearTimeout(timer);
        this.#waiting.delete(question.id);
        resolve(reply);
      });
      this.#socket.write(encodeFrame(question));
    });
  }

  #receive(message: WrapMessage): void {
    if (message.type === "hello" && message.protocol !== WRAP_PROTOCOL) {
      this.otherProtocol = message.protocol;
      return this.#fallSilent();
    }
    const wasSilent = this.#isSilent;
    this.#isSilent = false;
    if (message.type === "suspended") this.#fallSilent();
    else if ("id" in message) this.#waiting.get(message.id)?.(message);
    if (wasSilent || message.type === "changed" || message.type === "suspended") this.#onChange();
  }

  #fallSilent(): void {
    this.#isSilent = true;
    for (const resolve of this.#waiting.values()) resolve();
  }
}
