/** The web server as a program sees it: a WebSocket or a request with whatever headers a test chooses. */
import { once } from "node:events";
import http from "node:http";
import net from "node:net";
import { buffer } from "node:stream/consumers";
import { FrameDecoder, MAX_REPLY_BYTES } from "@cueloop/protocol";
import { CLOSE_CODES, Exchange, SUBPROTOCOLS, WEB_SOCKET_PATH } from "@cueloop/protocol/internal";
import { CueloopError } from "@cueloop/schema";
import { onTestFinished } from "vitest";
import { WebSocket } from "ws";
import type { Cueloop } from "../support/cueloop.ts";
import { pairingLink } from "../support/pairing-link.ts";

export const codeOf = (link: URL) => link.hash.replace("#pair=", "");

interface Visit {
  code?: string;
  credential?: string;
  headers?: Record<string, string | undefined>;
}

/** `outcome` is `welcome`, the cause that the daemon closed the socket with, or the status of a refused upgrade. */
export async function visit(origin: string, { code, credential, headers }: Visit = {}) {
  const offered = [
    SUBPROTOCOLS.wire,
    code && SUBPROTOCOLS.code + code,
    credential && SUBPROTOCOLS.credential + credential,
  ];
  const socket = new WebSocket(origin + WEB_SOCKET_PATH, offered.filter(Boolean), {
    headers: JSON.parse(JSON.stringify({ Origin: origin, ...headers })),
  });
  socket.on("error", () => {});
  onTestFinished(() => socket.terminate());

  const events = [];
  const decoder = new FrameDecoder(MAX_REPLY_BYTES);
  const exchange = new Exchange({
    byteLength: (text) => Buffer.byteLength(text),
    toError: (errorCode, message, hint) => new CueloopError(errorCode, message, { hint }),
    onEvent: (event) => events.push(event),
  });
  const closed = new Promise<string>((resolve) =>
    socket.on("close", (closeCode) => {
      exchange.failAll(new Error("The socket was closed."));
      resolve(Object.keys(CLOSE_CODES).find((cause) => CLOSE_CODES[cause] === closeCode) ?? "lost");
    }),
  );
  let welcome;
  const outcome = await new Promise<string | number>((resolve) => {
    socket.on("message", (data: Buffer, isBinary) => {
      if (isBinary) return decoder.push(data).forEach((frame) => exchange.take(frame));
      welcome = JSON.parse(String(data));
      resolve("welcome");
    });
    socket.on("unexpected-response", (_, response) => resolve(response.statusCode));
    void closed.then(resolve);
  });

  function call(method: string, params: unknown = {}, requestKey?: string) {
    const { parts, reply } = exchange.begin(method, params, requestKey);
    for (const part of parts) socket.send(part);
    return reply;
  }
  return { origin, outcome, credential: welcome?.credential, welcome, socket, closed, events, call };
}

export async function aDevice(cueloop: Cueloop) {
  const link = await pairingLink(cueloop);
  return visit(link.origin, { code: codeOf(link) });
}

/** Unlike `fetch`, this sends the path and the `Host` as they are given, and leaves the body encoded. */
export async function request(origin: string, path: string, options: http.RequestOptions = {}) {
  const { port } = new URL(origin);
  const sent = http.request({ host: "127.0.0.1", port, path, agent: false, ...options }).end();
  const [response] = await once(sent, "response");
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

/** Listens on loopback until the test ends, and returns the port. */
export async function listening(server: net.Server, port = 0): Promise<number> {
  await once(server.listen(port, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return (server.address() as net.AddressInfo).port;
}
