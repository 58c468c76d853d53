/** One line of JSON to a Unix socket, and the line that comes back. */
import net from "node:net";

const TIMEOUT_MS = 10_000;

/** Resolves to undefined when nobody listens there. */
function dial(socketPath: string): Promise<net.Socket | undefined> {
  return new Promise((resolve) => {
    const socket = net.connect(socketPath, () => resolve(socket));
    socket.on("error", () => resolve(undefined));
  });
}

/** `request` is called once the socket is open. Resolves to the answer, which is empty if none came or none is
 * `awaited`, and to undefined when nobody listens. */
export async function exchange(
  socketPath: string,
  request: () => object,
  { awaited = true } = {},
): Promise<string | undefined> {
  const socket = await dial(socketPath);
  if (!socket) return undefined;
  try {
    const line = `${JSON.stringify(request())}\n`;
    return await new Promise<string>((resolve) => {
      let answer = "";
      socket.setEncoding("utf8").setTimeout(TIMEOUT_MS, () => resolve(""));
      socket.on("data", (text: string) => (answer += text).includes("\n") && resolve(answer.trim()));
      socket.on("close", () => resolve(""));
      if (awaited) socket.write(line);
      else socket.end(line, () => resolve(""));
    });
  } finally {
    socket.destroy();
  }
}
