/** A daemon's life: take the lock, serve the socket, and leave in an order that cannot harm a successor. */
import fs from "node:fs";
import net from "node:net";
import { after, homePaths } from "@cueloop/config";
import { CueloopError, errorCode, LIMITS } from "@cueloop/schema";
import { dispatch } from "../dispatch.ts";
import { fileLog, type Log, stackOf } from "../log.ts";
import { openServices, type Services } from "../services.ts";
import { type Host, refuseConnection, serveConnection } from "./connection.ts";
import { alreadyRunning, clearSocketPath, listen } from "./listen.ts";

/** How long a stopping daemon lets clients read their last replies. */
const DRAIN_MS = 1000;

export interface DaemonOptions {
  home?: string;
  /** What `daemon.ping` reports. */
  version: string;
  build?: string;
  /** Stop after this long with no connection and no work. Never, if left out. */
  idleExitMs?: number;
}

export interface Daemon {
  socket: string;
  log: Log;
  /** Settles once the lock is released and every connection is closed. */
  stopped: Promise<void>;
  stop(reason: string): Promise<void>;
}

/** Throws `already_running`, having written nothing, if the home has a daemon. */
export async function startDaemon({
  home,
  version,
  build,
  idleExitMs = Infinity,
}: DaemonOptions): Promise<Daemon> {
  const paths = homePaths(home);
  const log = fileLog(paths.log);
  let services: Services;
  try {
    services = openServices({
      paths,
      version,
      build,
      log,
      onShutdown: () => void stop("asked to by a client"),
    });
  } catch (error) {
    throw errorCode(error) === "locked" ? alreadyRunning(paths.home) : error;
  }

  const sockets = new Set<net.Socket>();
  const server = net.createServer({ allowHalfOpen: true });
  const stopped = new Promise<void>((resolve) => server.once("close", resolve));
  let stopping = false;
  let cancelIdle = () => {};

  const host: Host = {
    log,
    isSubscribed: (caller) => services.subscribers.has(caller),
    handle(request, caller) {
      if (stopping) throw new CueloopError("stopping", "The daemon is stopping.", { hint: "Try again." });
      return dispatch(services.handlers, request, caller);
    },
  };

  function awaitIdle(): void {
    cancelIdle();
    if (stopping || sockets.size > 0) return;
    cancelIdle = after(idleExitMs, () => (hasWork() ? awaitIdle() : void stop("idle")));
  }

  function hasWork(): boolean {
    try {
      return services.hasWork();
    } catch (error) {
      // A daemon that cannot read its store is no use to anyone; the next command starts another.
      log(stackOf(error));
      return false;
    }
  }

  // The pid and the lock that the alpha daemon looks for, so that it does not start beside this one.
  const pidFiles = [paths.pid, `${paths.home}/cueloop.lock`];

  function stop(reason: string): Promise<void> {
    if (stopping) return stopped;
    stopping = true;
    cancelIdle();
    log(`stopping: ${reason}`);
    // Closing unlinks the socket by name, so it must come before a successor can have the lock.
    server.close();
    for (const file of [paths.token, ...pidFiles]) fs.rmSync(file, { force: true });
    services.close();
    for (const socket of sockets) socket.end(() => socket.destroy());
    setTimeout(() => sockets.forEach((socket) => socket.destroy()), DRAIN_MS).unref();
    return stopped;
  }

  server.on("connection", (socket) => {
    if (sockets.size >= LIMITS.connections.max) return refuseConnection(socket, log);
    sockets.add(socket);
    cancelIdle();
    socket.on("close", () => {
      sockets.delete(socket);
      awaitIdle();
    });
    serveConnection(socket, host);
  });

  try {
    await clearSocketPath(paths.socket, paths.home);
    writePrivate(paths.token, services.token);
    for (const file of pidFiles) writePrivate(file, String(process.pid));
    await listen(server, paths.socket);
  } catch (error) {
    services.close();
    throw error;
  }
  server.on("error", (error) => log(stackOf(error)));
  log(`started: version ${version} on ${paths.socket}`);
  awaitIdle();
  return { socket: paths.socket, log, stopped, stop };
}

/** Made anew, because writing to a file that exists would keep its mode. */
function writePrivate(file: string, text: string): void {
  fs.rmSync(file, { force: true });
  fs.writeFileSync(file, text, { mode: 0o600, flag: "wx" });
}
