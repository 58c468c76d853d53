/** The Pane socket: one line in, one JSON line out. No client, however slow, can hold up another or fill the memory. */
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { CueloopError, errorMessage, printableLine } from "@cueloop/schema";
import type { PublishedStateHandle } from "../publish/published-state.ts";
import { refusal } from "../publish/replies.ts";
import { type Address, MOVE_HINT, prepare } from "./address.ts";

export interface Producer {
  name: string;
  version: string;
  pid: number;
}

export interface PaneSocket {
  close(): Promise<void>;
}

const REQUEST_TIMEOUT_MS = 500;
const MAX_REQUEST_BYTES = 4_096;
/** How long a client has to take its reply and leave. */
const LINGER_MS = 10_000;
/** How often a watcher that has stopped sending is checked for having left. */
const PROBE_MS = 5_000;

export async function serve(
  address: Address,
  state: PublishedStateHandle,
  producer: Producer,
): Promise<PaneSocket> {
  const clients = new Set<net.Socket>();
  const server = net.createServer({ allowHalfOpen: true }, (client) => {
    clients.add(client);
    // A client that leaves early is no fault of ours, and "close" follows.
    client.on("error", () => {}).on("close", () => clients.delete(client));
    readRequest(client, (line) => {
      if (line === "watch") stream(client, state);
      else finish(client, () => answer(line, state, producer));
    });
  });
  try {
    await prepare(address);
    await once(server.listen(address.path), "listening");
    fs.chmodSync(address.path, 0o600);
  } catch (cause) {
    server.close();
    if (cause instanceof CueloopError) throw cause;
    const message = `Cannot listen at ${address.path}: ${errorMessage(cause)}`;
    throw new CueloopError("socket_unavailable", message, { hint: MOVE_HINT, cause });
  }
  // Failing to accept one client, for want of descriptors, does not stop the listening.
  server.on("error", () => {});
  return {
    async close() {
      for (const client of clients) client.destroy();
      await once(server.close(), "close");
    },
  };
}

function answer(line: string, { current }: PublishedStateHandle, producer: Producer): object {
  const [, command, argument = ""] = /^(\S*)\s*(.*)$/s.exec(line) ?? [];
  if (line === "ping") {
    return { ok: true, type: "ping", schema_version: 1, producer, observed_at: new Date().toISOString() };
  }
  if (line === "list" || line === "ls") return current.list();
  if (command === "detail") return current.detail(argument);
  if (command === "read") return current.read(argument);
  const known = "ping, list, detail ID, read URI or watch";
  return refusal("unknown-command", `“${printableLine(line)}” is no request. Send ${known}.`);
}

function readRequest(client: net.Socket, onLine: (line: string) => void): void {
  let received = Buffer.alloc(0);
  const settle = (outcome: Buffer | ReturnType<typeof refusal>) => {
    clearTimeout(timer);
    // Whatever else comes is read and dropped: closing on unread bytes would reset the reply.
    client.off("data", onData).off("end", onEnd).resume();
    if (Buffer.isBuffer(outcome)) onLine(outcome.toString().trim());
    else finish(client, () => outcome);
  };
  const onData = (chunk: Buffer) => {
    received = Buffer.concat([received, chunk]);
    const end = received.indexOf("\n");
    if ((end === -1 ? received.length : end) > MAX_REQUEST_BYTES) {
      settle(refusal("read-failed", `The request is longer than ${MAX_REQUEST_BYTES} bytes.`));
    } else if (end !== -1) settle(received.subarray(0, end));
  };
  const onEnd = () =>
    settle(received.length > 0 ? received : refusal("empty-request", "The request is empty."));
  const late = refusal("read-failed", `No whole line came within ${REQUEST_TIMEOUT_MS} ms.`);
  // If this process was the slow one, the line is waiting to be read: timers run before reads, immediates after.
  const timer = setTimeout(() => {
    setImmediate(() => client.listeners("data").includes(onData) && settle(late));
  }, REQUEST_TIMEOUT_MS);
  client
    .on("data", onData)
    .on("end", onEnd)
    .on("close", () => clearTimeout(timer));
}

function encode(reply: () => object): string {
  let value: object;
  try {
    value = reply();
  } catch (error) {
    value = refusal("state-unavailable", errorMessage(error));
  }
  try {
    return `${JSON.stringify(value)}\n`;
  } catch (error) {
    return `${JSON.stringify(refusal("encode-failed", errorMessage(error)))}\n`;
  }
}

function finish(client: net.Socket, reply: () => object): void {
  const timer = setTimeout(() => client.destroy(), LINGER_MS).unref();
  client.on("close", () => clearTimeout(timer)).end(encode(reply));
}

/** A watcher that falls behind skips to the newest list. */
function stream(client: net.Socket, state: PublishedStateHandle): void {
  let owed = true;
  const send = () => {
    if (!owed || client.writableNeedDrain) return;
    owed = false;
    client.write(encode(() => state.current.list()));
  };
  const unsubscribe = state.subscribe(({ changedUris }) => {
    owed ||= changedUris.some((uri) => uri.endsWith("://list"));
    send();
  });
  // A client that has left looks like one that has half-closed until a write fails. An empty write is enough to tell.
  const probe = () => client.readableEnded && client.writableLength === 0 && client.write("");
  const timer = setInterval(probe, PROBE_MS).unref();
  client.on("drain", send).on("end", probe);
  client.on("close", () => {
    unsubscribe();
    clearInterval(timer);
  });
  send();
}
