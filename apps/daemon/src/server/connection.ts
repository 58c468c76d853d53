/** Serves one client. Whatever it sends, or fails to read, only its own connection suffers. */
import { setMaxListeners } from "node:events";
import type { Socket } from "node:net";
import type { Duplex } from "node:stream";
import { encodeFrame, type Frame, FrameDecoder, MAX_REQUEST_BYTES, type Request } from "@cueloop/protocol";
import { NO_REQUEST_ID, RequestSchema } from "@cueloop/protocol/internal";
import { CueloopError } from "@cueloop/schema";
import { describeIssue, LIMITS, limitError } from "@cueloop/schema/internal";
import * as v from "valibot";
import type { Caller } from "../handler.ts";
import type { Log } from "../log.ts";
import { watchArrival } from "./arrival.ts";
import { encodeReply, toWireError } from "./replies.ts";

/** How often a client that has half-closed is checked for having gone altogether. */
const PROBE_MS = 1000;

export interface Host {
  handle(request: Request, caller: Caller): unknown;
  isSubscribed(caller: Caller): boolean;
  log: Log;
}

/** Tells a client that there is no room for it. */
export function refuseConnection(socket: Socket, log: Log): void {
  const error = limitError("connections", "The daemon", "Close some commands or screens, and try again.");
  socket.on("error", () => socket.destroy());
  // Closing before its first request has come would fail that write, and hide the reason.
  socket.resume().setTimeout(PROBE_MS, () => socket.destroy());
  socket.end(encodeFrame({ id: NO_REQUEST_ID, error: toWireError(error, log) }));
}

/** `known` is for a client that has already proved who it is. */
export function serveConnection(socket: Duplex, host: Host, known?: Pick<Caller, "role" | "device">): void {
  const decoder = new FrameDecoder(MAX_REQUEST_BYTES, { checksShape: true });
  const left = new AbortController();
  setMaxListeners(0, left.signal);
  let queue: Frame[] = [];
  let running = 0;
  let unreadEventBytes = 0;
  let inputEnded = false;
  let probe: NodeJS.Timeout | undefined;

  function send(data: string | Uint8Array): void {
    if (socket.writable) socket.write(data);
  }
  const fail = (id: number, error: unknown) => send(encodeFrame({ id, error: toWireError(error, host.log) }));

  const arrival = watchArrival((cause) => {
    // The daemon paused this socket itself, so the client is not to blame for the delay.
    if (socket.isPaused()) return;
    fail(
      NO_REQUEST_ID,
      new CueloopError("bad_json", `The request ${cause}.`, { hint: "End it with a line feed." }),
    );
    socket.end(() => socket.destroy());
  });

  const caller: Caller = {
    role: "collaborator",
    ...known,
    left: left.signal,
    notify(event) {
      const line = encodeFrame(event);
      if (socket.writableNeedDrain) unreadEventBytes += line.length;
      if (unreadEventBytes > LIMITS.queue.max) socket.destroy();
      else send(line);
    },
  };

  function answer(request: Request): void {
    const reply = (result: unknown) => encodeReply(request, result).forEach(send);
    try {
      const result = host.handle(request, caller);
      if (!(result instanceof Promise)) return reply(result);
      running++;
      void result
        .then(reply)
        .catch((error: unknown) => fail(request.id, error))
        .finally(() => {
          running--;
          pump();
        });
    } catch (error) {
      fail(request.id, error);
    }
  }

  function take(frame: Frame): void {
    if (frame.type === "too-large") {
      fail(NO_REQUEST_ID, limitError("request", "That line", "Send less at a time."));
      socket.end();
      return;
    }
    if (frame.type === "too-complex")
      return fail(NO_REQUEST_ID, limitError(frame.limit, "That line", "Send less at a time."));
    const parsed = frame.type === "value" ? v.safeParse(RequestSchema, frame.value) : undefined;
    if (parsed?.success) return answer(parsed.output);
    const cause = frame.type === "malformed" ? frame.reason : parsed && describeIssue(parsed.issues[0]);
    const hint = 'Send one JSON object a line: {"id":1,"method":"daemon.ping"}';
    fail(NO_REQUEST_ID, new CueloopError("bad_json", `That line is no request (${cause}).`, { hint }));
  }

  /** Answers what has arrived, but takes no more while the client is not reading its replies. */
  function pump(): void {
    let taken = 0;
    for (const frame of queue) {
      if (socket.writableNeedDrain) break;
      if (socket.writable) take(frame);
      taken++;
    }
    queue = queue.slice(taken);
    if (queue.length > 0) return void socket.pause();
    socket.resume();
    if (!inputEnded || socket.destroyed) return;
    if (running === 0 && !host.isSubscribed(caller)) return void socket.end();
    // A shell pipe that still reads and a killed client look alike until a write fails. JSON ignores the space.
    if (!probe) send(" ");
    probe ??= setInterval(() => send(" "), PROBE_MS);
  }

  socket.on("data", (chunk: Buffer) => {
    const frames = decoder.push(chunk);
    arrival.onRead(decoder.isMidLine, frames.length > 0);
    queue = queue.concat(frames);
    pump();
  });
  socket.on("end", () => {
    inputEnded = true;
    arrival.stop();
    queue = queue.concat(decoder.flush());
    pump();
  });
  socket.on("drain", () => {
    unreadEventBytes = 0;
    pump();
  });
  socket.on("error", () => socket.destroy());
  socket.on("close", () => {
    clearInterval(probe);
    arrival.stop();
    left.abort();
  });
}
