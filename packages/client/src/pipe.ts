/** A Unix socket, as little of it as a Connection needs. */
import net from "node:net";

export interface Pipe {
  readonly isOpen: boolean;
  /** Reading starts with this call. `onClose` is called once, whichever side closes. */
  listen(onData: (chunk: Buffer) => void, onClose: () => void): void;
  /** As UTF-8. */
  write(texts: string[]): void;
  close(): void;
}

/** Throws an error with a system `code`. */
export async function openPipe(file: string): Promise<Pipe> {
  const socket = net.connect(file).on("error", () => socket.destroy());
  await new Promise((resolve, reject) => socket.once("connect", resolve).once("error", reject));
  return {
    get isOpen() {
      return socket.writable;
    },
    listen: (onData, onClose) => socket.on("data", onData).once("close", onClose),
    write: (texts) => texts.forEach((text) => socket.write(text)),
    close: () => socket.destroy(),
  };
}
