/** A connection that knows nothing of the client library. */
import { once } from "node:events";
import net from "node:net";
import readline from "node:readline";
import { onTestFinished } from "vitest";

export async function aRawSocket(path: string) {
  const socket = net.connect({ path, allowHalfOpen: true });
  onTestFinished(() => void socket.destroy());
  await once(socket, "connect");
  // The daemon may drop it, which the test sees as the end of the frames.
  socket.on("error", () => {});
  let lines: AsyncIterator<string> | undefined;
  const send = (frame: unknown) => socket.write(`${JSON.stringify(frame)}\n`);

  /** The next frame, or undefined once the daemon has closed. Nothing is read before the first call. */
  async function next() {
    lines ??= readline.createInterface({ input: socket })[Symbol.asyncIterator]();
    const { done, value } = await lines.next();
    return done ? undefined : JSON.parse(value);
  }

  function ask(method: string, params?: unknown) {
    send({ id: 1, method, params });
    return next();
  }
  return { socket, send, next, ask };
}
