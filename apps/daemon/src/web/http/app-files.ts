/**
 * The built app's files. They are read once and served from memory, so an upgrade cannot take them from a running server,
 * and no request's path ever reaches the file system.
 */
import { createHash } from "node:crypto";
import fs from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import path from "node:path";
import { promisify } from "node:util";
import zlib from "node:zlib";
import { APP_ID_META } from "@cueloop/protocol/internal";

const PAGE = "/index.html";
/** Vite names each file in this folder by its content. */
const IMMUTABLE_FOLDER = "/assets/";

const TYPES: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".ico": "image/x-icon",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
  ".woff2": "font/woff2",
};

/** In order of preference. Brotli's two highest levels would take a second for one large script. */
const ENCODERS = {
  br: (bytes: Buffer) =>
    promisify(zlib.brotliCompress)(bytes, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 6 } }),
  gzip: (bytes: Buffer) => promisify(zlib.gzip)(bytes),
};

interface AppFile {
  bytes: Buffer;
  headers: Record<string, string>;
  /** A file is compressed when it is first asked for. */
  encoded: Map<string, Promise<Buffer>>;
}

export interface WebApp {
  /** Changes when any file does. */
  id: string;
  fileAt(urlPath: string): AppFile | undefined;
}

export async function loadApp(folder: string): Promise<WebApp> {
  const contents = new Map<string, Buffer>();
  const hash = createHash("sha256");
  const entries = await fs.readdir(folder, { recursive: true, withFileTypes: true });
  const names = entries
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)));
  for (const name of names.toSorted()) {
    const bytes = await fs.readFile(path.join(folder, name));
    contents.set(`/${name}`, bytes);
    hash.update(name).update(bytes);
  }
  const id = hash.digest("hex").slice(0, 16);
  const meta = `<meta name="${APP_ID_META}" content="${id}">`;
  contents.set(PAGE, Buffer.from(String(contents.get(PAGE)).replace("</head>", `${meta}</head>`)));

  const files = new Map<string, AppFile>();
  for (const [name, bytes] of contents) {
    const headers = {
      "Content-Type": TYPES[path.extname(name)] ?? "application/octet-stream",
      "Cache-Control": name.startsWith(IMMUTABLE_FOLDER) ? "max-age=31536000, immutable" : "no-cache",
      ETag: `W/"${id}"`,
      Vary: "Accept-Encoding",
    };
    files.set(name, { bytes, headers, encoded: new Map() });
  }
  // The app's own routes all get the page. Their ids may have dots, as a machine's name does.
  const isRoute = (urlPath: string) =>
    !urlPath.startsWith(IMMUTABLE_FOLDER) && !/^\/[^/]*\.[^/]*$/.test(urlPath);
  return { id, fileAt: (urlPath) => files.get(urlPath) ?? (isRoute(urlPath) ? files.get(PAGE) : undefined) };
}

export async function serveFile(
  file: AppFile,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  response.setHeaders(new Map(Object.entries(file.headers)));
  if (request.headers["if-none-match"] === file.headers.ETag) return void response.writeHead(304).end();
  const accepted = String(request.headers["accept-encoding"]).split(/\s*,\s*/);
  const encoder = Object.entries(ENCODERS).find(([name]) => accepted.includes(name));
  if (!encoder) return void response.end(file.bytes);
  const [encoding, encode] = encoder;
  const encoded = file.encoded.get(encoding) ?? encode(file.bytes);
  file.encoded.set(encoding, encoded);
  response.setHeader("Content-Encoding", encoding).end(await encoded);
}
