/**
 * A Pipe on the handle that `node:net` itself wraps. Loading that module and its streams is half of what a short
 * command adds to Node's start. The handle is no public API, so it is used only on releases whose handle is known.
 */
import { getSystemErrorName } from "node:util";
import { utf8Slices } from "@cueloop/schema/internal";
import type { Pipe } from "./pipe.ts";

/** The tests run on the first and the last. */
const KNOWN_NODE = /^v(?:20|22|24)\./;

/** As libuv numbers it on every system. */
const EOF = -4095;

interface Request {
  oncomplete?(status: number): void;
  /** Keeps the bytes alive until they are written. */
  buffer?: Uint8Array;
}

/** A negative status is libuv's error number. */
interface Handle {
  onread(bytes: ArrayBuffer | undefined): void;
  connect(request: Request, file: string): number;
  open(descriptor: number): number;
  readStart(): number;
  writeBuffer(request: Request, bytes: Uint8Array): number;
  close(onClosed: () => void): void;
}

interface Bindings {
  pipe_wrap: {
    Pipe: new (type: number) => Handle;
    PipeConnectWrap: new () => Request;
    constants: { SOCKET: number };
  };
  stream_wrap: {
    WriteWrap: new () => Request;
    streamBaseState: Int32Array;
    kReadBytesOrError: number;
    kArrayBufferOffset: number;
    kLastWriteWasAsync: number;
  };
}

const { binding } = process as unknown as { binding?: <N extends keyof Bindings>(name: N) => Bindings[N] };

/** Under `--pending-deprecation` or the permission model, Node swaps `binding` for a function that warns or throws. */
export const hasBarePipe =
  KNOWN_NODE.test(process.version) &&
  !process.versions.bun &&
  !("permission" in process) &&
  binding?.name === "binding";

function bindings() {
  if (!binding) throw new Error("This runtime has no bindings.");
  return { ...binding("pipe_wrap"), ...binding("stream_wrap") };
}

function systemError(call: string, status: number, subject: string | number): Error {
  const code = getSystemErrorName(status);
  return Object.assign(new Error(`${call} ${code} ${subject}`), { code });
}

/** `onEnd` is given why nothing more will come, which may be `EOF`. */
function startReading(
  handle: Handle,
  onData: (chunk: Buffer) => void,
  onEnd: (status: number) => void,
): void {
  const { streamBaseState, kReadBytesOrError, kArrayBufferOffset } = bindings();
  handle.onread = (bytes) => {
    const count = streamBaseState[kReadBytesOrError] ?? 0;
    if (bytes && count > 0) onData(Buffer.from(bytes, streamBaseState[kArrayBufferOffset], count));
    else if (count < 0) onEnd(count);
  };
  const status = handle.readStart();
  if (status < 0) onEnd(status);
}

/** Reads a pipe or a socket that is open already, such as stdin. Call what it returns when done, or to stop early. */
export function readBarePipe(
  descriptor: number,
  onData: (chunk: Buffer) => void,
  onEnd: (error?: Error) => void,
): () => void {
  const { Pipe, constants } = bindings();
  const handle = new Pipe(constants.SOCKET);
  const end = (status: number) => onEnd(status === EOF ? undefined : systemError("read", status, descriptor));
  const status = handle.open(descriptor);
  if (status < 0) end(status);
  else startReading(handle, onData, end);
  return () => handle.close(() => {});
}

export function openBarePipe(file: string): Promise<Pipe> {
  const { Pipe, PipeConnectWrap, constants, WriteWrap, streamBaseState, kLastWriteWasAsync } = bindings();
  const handle = new Pipe(constants.SOCKET);
  let isOpen = true;
  let onClosed = () => {};

  function close(): void {
    if (isOpen) handle.close(() => onClosed());
    isOpen = false;
  }
  const closeIfFailed = (status: number) => status < 0 && close();

  /** The first is being written. A slice is made only once the one before it has left. */
  const outbox: Iterator<Uint8Array, void>[] = [];
  function send(status = 0): void {
    closeIfFailed(status);
    for (let slices = outbox[0]; slices && isOpen; slices = outbox[0]) {
      const { value: buffer } = slices.next();
      if (!buffer) outbox.shift();
      else {
        closeIfFailed(
          handle.writeBuffer(Object.assign(new WriteWrap(), { buffer, oncomplete: send }), buffer),
        );
        if (streamBaseState[kLastWriteWasAsync]) return;
      }
    }
  }

  const pipe: Pipe = {
    get isOpen() {
      return isOpen;
    },
    listen(onData, onClose) {
      onClosed = onClose;
      startReading(handle, onData, close);
    },
    write(texts) {
      const slices = texts.length > 1 ? utf8Slices(texts) : texts.map((text) => Buffer.from(text)).values();
      if (outbox.push(slices) === 1) send();
    },
    close,
  };

  return new Promise((resolve, reject) => {
    function oncomplete(status: number): void {
      if (status === 0) return resolve(pipe);
      close();
      reject(systemError("connect", status, file));
    }
    const status = handle.connect(Object.assign(new PipeConnectWrap(), { oncomplete }), file);
    if (status < 0) oncomplete(status);
  });
}
