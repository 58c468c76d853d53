/** Turns a request from an accepted origin into a WebSocket that carries the wire, or that only says why it is refused. */
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { MAX_REQUEST_BYTES } from "@cueloop/protocol";
import { CLOSE_CODES, type CloseCause, SUBPROTOCOLS, type Welcome } from "@cueloop/protocol/internal";
import { createWebSocketStream, type ServerOptions, type WebSocket, WebSocketServer } from "ws";

/** A browser that misses a whole interval has gone. The pings also keep a proxy from closing a quiet connection. */
const PING_EVERY_MS = 30_000;
/** How long a browser has to read why it is being closed. */
const CLOSE_GRACE_MS = 1000;

/** What a browser shows when it connects. */
export interface Visitor {
  credential: string | undefined;
  code: string | undefined;
  origin: string;
  userAgent: string;
}

export type Admission = { device: string; credential?: string } | { refusal: CloseCause };

export interface BrowserSocket {
  stream: Duplex;
  /** Nothing that the browser sends from now on is served. */
  close(cause: CloseCause): void;
}

export interface SocketOptions {
  runId: string;
  admit(visitor: Visitor): Admission;
  onSocket(device: string, socket: BrowserSocket): void;
  onError: (error: unknown) => void;
}

const upgrader = (options: ServerOptions) =>
  new WebSocketServer({
    noServer: true,
    clientTracking: false,
    handleProtocols: (offered) => offered.has(SUBPROTOCOLS.wire) && SUBPROTOCOLS.wire,
    ...options,
  });

const forPaired = upgrader({
  maxPayload: MAX_REQUEST_BYTES,
  // A diff shrinks to a fifth, which a phone needs. Each message is compressed by itself, and short ones not at all.
  perMessageDeflate: {
    serverNoContextTakeover: true,
    clientNoContextTakeover: true,
    threshold: 4096,
    zlibDeflateOptions: { level: 1 },
  },
});
/** A page cannot read the status of a refused upgrade, so it is given a WebSocket that is closed at once. */
const forRefused = upgrader({ maxPayload: 1 });

export function acceptSocket(
  request: IncomingMessage,
  connection: Duplex,
  head: Buffer,
  appId: string,
  { runId, ...options }: SocketOptions,
): void {
  let admission: Admission = { refusal: "daemon-failed" };
  try {
    admission = options.admit(visitorOf(request));
  } catch (error) {
    options.onError(error);
  }
  ("device" in admission ? forPaired : forRefused).handleUpgrade(request, connection, head, (socket) => {
    // The library has already closed the socket with the code for the error.
    socket.on("error", () => {});
    if ("refusal" in admission) return close(socket, admission.refusal);
    socket.send(JSON.stringify({ credential: admission.credential, runId, appId } satisfies Welcome));
    dropWhenSilent(socket, connection);
    options.onSocket(admission.device, asBrowserSocket(socket));
  });
}

function visitorOf({ headers }: IncomingMessage): Visitor {
  const offered = (headers["sec-websocket-protocol"] ?? "").split(/\s*,\s*/);
  const valueOf = (prefix: string) => offered.find((word) => word.startsWith(prefix))?.slice(prefix.length);
  return {
    credential: valueOf(SUBPROTOCOLS.credential),
    code: valueOf(SUBPROTOCOLS.code),
    origin: headers.origin ?? "",
    userAgent: headers["user-agent"] ?? "",
  };
}

function asBrowserSocket(socket: WebSocket): BrowserSocket {
  const stream = createWebSocketStream(socket);
  socket.once("close", () => stream.destroy());
  return {
    stream,
    close(cause) {
      close(socket, cause);
      // The connection serves no request once its stream cannot be written to.
      stream.end();
    },
  };
}

function close(socket: WebSocket, cause: CloseCause): void {
  socket.close(CLOSE_CODES[cause]);
  setTimeout(() => socket.terminate(), CLOSE_GRACE_MS).unref();
}

function dropWhenSilent(socket: WebSocket, connection: Duplex): void {
  let hasAnswered = true;
  connection.on("data", () => (hasAnswered = true));
  const timer = setInterval(() => {
    // A ping waits behind a large reply on a slow link, and the system gives up on a dead one by itself.
    if (!hasAnswered && socket.bufferedAmount === 0) return socket.terminate();
    hasAnswered = false;
    socket.ping();
  }, PING_EVERY_MS).unref();
  socket.once("close", () => clearInterval(timer));
}
