/**
 * The HTTP server, on loopback. Over HTTP it gives only the app's own files, which hold nothing of the person's.
 *
 * This folder is bundled apart from the daemon and is loaded when the web is turned on. That bundle has its own copy of
 * whatever it imports, so nothing here throws a CueloopError.
 */
import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { WEB_SOCKET_PATH } from "@cueloop/protocol/internal";
import { isAcceptedHost } from "../addresses.ts";
import { serveFile, type WebApp } from "./app-files.ts";
import { securityHeaders } from "./headers.ts";
import { acceptSocket, type SocketOptions } from "./sockets.ts";

export { loadApp, type WebApp } from "./app-files.ts";
export { canEncryptFor, newPushKeys, sendPush } from "./push-request.ts";
export type { Admission, BrowserSocket, Visitor } from "./sockets.ts";

/** The daemon's socket and its store need most of the 1,024 file descriptors that a process may be given. */
const MAX_CONNECTIONS = 100;
const REQUEST_TIMEOUT_MS = 10_000;

const WRONG_HOST =
  "cueloop does not answer at this address. If it is yours, name it: cueloop web --address ADDRESS\n";

interface Options extends SocketOptions {
  app: WebApp;
  origins(port: number): string[];
}

export interface WebServer {
  port: number;
  /** Frees the port. A WebSocket is closed by whoever was given it. */
  close(): void;
}

export async function listen(wantedPort: number, options: Options): Promise<WebServer> {
  const server = http.createServer({
    headersTimeout: REQUEST_TIMEOUT_MS,
    requestTimeout: REQUEST_TIMEOUT_MS,
    connectionsCheckingInterval: REQUEST_TIMEOUT_MS / 2,
  });
  server.maxConnections = MAX_CONNECTIONS;
  await once(server.listen(wantedPort, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;

  server.on("request", (request, response) => {
    const refuse = (status: number, text: string) =>
      void response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8" }).end(text);
    response.setHeaders(new Map(Object.entries(securityHeaders(pathOf(request)))));
    if (!isAcceptedHost(request.headers.host, options.origins(port))) return refuse(403, WRONG_HOST);
    if (request.method !== "GET" && request.method !== "HEAD") return refuse(405, "Only GET is served.\n");
    const file = options.app.fileAt(pathOf(request));
    if (!file) return refuse(404, "There is no such file.\n");
    serveFile(file, request, response).catch((error: unknown) => {
      options.onError(error);
      response.destroy();
    });
  });

  server.on("upgrade", (request, socket, head) => {
    socket.on("error", () => socket.destroy());
    const { host, origin = "" } = request.headers;
    const origins = options.origins(port);
    // Any page may open a WebSocket to any address, and a sandboxed one does so with the origin `null`.
    if (pathOf(request) === WEB_SOCKET_PATH && isAcceptedHost(host, origins) && origins.includes(origin))
      acceptSocket(request, socket, head, options.app.id, options);
    else socket.end("HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n", () => socket.destroy());
  });

  server.on("error", options.onError);
  return {
    port,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

const pathOf = ({ url = "" }: http.IncomingMessage) => url.replace(/\?.*/s, "");
