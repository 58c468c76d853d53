/** Binds the daemon's socket. Only the holder of the home's lock may call this. */
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { ensurePrivateFolder } from "@cueloop/config/internal";
import { CueloopError, errorMessage } from "@cueloop/schema";

export function alreadyRunning(home: string): CueloopError {
  return new CueloopError("already_running", `A daemon is already running for ${home}.`, {
    hint: "Use that one, or run: cueloop daemon stop",
  });
}

/** Clears a socket that a killed daemon left. Anything else at that path is refused and kept. */
export async function clearSocketPath(socket: string, home: string): Promise<void> {
  ensurePrivateFolder(path.dirname(socket));
  const found = fs.lstatSync(socket, { throwIfNoEntry: false });
  if (!found) return;
  if (!found.isSocket()) {
    throw new CueloopError("bad_home", `${socket} is in the way: it is not a socket.`, {
      hint: "Move it elsewhere, or set CUELOOP_HOME to another folder.",
    });
  }
  // The alpha daemon does not know our lock.
  if (await accepts(socket)) throw alreadyRunning(home);
  fs.unlinkSync(socket);
}

export interface Listener {
  /** Returns whether the socket's path still leads to this server. */
  isReachable(): boolean;
  /** Takes no more connections, and leaves alone whatever else has come to be at the path. */
  close(): void;
}

/**
 * Binds a temporary name and renames it. On closing, Node unlinks the name that it bound, even if a successor has it
 * by then.
 */
export async function listen(server: net.Server, socket: string): Promise<Listener> {
  const bound = socket.replace(/sock$/, "bind");
  try {
    if (fs.lstatSync(bound, { throwIfNoEntry: false })?.isSocket()) fs.unlinkSync(bound);
    await once(server.listen(bound), "listening");
    fs.chmodSync(bound, 0o600);
    const mine = fs.lstatSync(bound).ino;
    fs.renameSync(bound, socket);
    const isReachable = () => inodeOf(socket) === mine;
    return {
      isReachable,
      close() {
        if (server.listening && isReachable()) fs.rmSync(socket, { force: true });
        server.close();
      },
    };
  } catch (cause) {
    server.close();
    throw new CueloopError("bad_home", `Could not listen on ${socket}: ${errorMessage(cause)}`, {
      hint: "Set CUELOOP_HOME to a folder on a local disk. Inside a sandbox, allow Unix sockets there.",
      cause,
    });
  }
}

function inodeOf(file: string): number | undefined {
  try {
    return fs.lstatSync(file).ino;
  } catch {
    // The file or its folder is gone.
    return undefined;
  }
}

function accepts(socket: string): Promise<boolean> {
  const probe = net.connect(socket);
  return once(probe, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => probe.destroy());
}
