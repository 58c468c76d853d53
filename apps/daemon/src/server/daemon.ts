/** A daemon's life: take the lock, serve the socket, and leave in an order that cannot harm a successor. */
import fs from "node:fs";
import net from "node:net";
import { homePaths } from "@cueloop/config";
import { runAfter } from "@cueloop/config/internal";
import { CueloopError, errorCode, errorMessage } from "@cueloop/schema";
import { LIMITS } from "@cueloop/schema/internal";
import { alphaLockFile } from "../compat/alpha-lock.ts";
import { dispatch } from "../dispatch.ts";
import { fileLog, type Log, stackOf } from "../log.ts";
import { openServices, type Services } from "../services.ts";
import { stoppingError } from "../stopping.ts";
import { type Host, refuseConnection, serveConnection } from "./connection.ts";
import { alreadyRunning, clearSocketPath, listen, type Listener } from "./listen.ts";

/** How long a stopping daemon lets clients read their last replies. */
const DRAIN_MS = 1000;
/** The longest that a command waits for a socket that was deleted. */
const CHECK_EVERY_MS = 2000;

export interface DaemonOptions {
  home?: string;
  /** What `daemon.ping` reports. */
  version: string;
  /** @internal */
  build?: string;
  /** @internal */
  webAppFolder?: () => string | undefined;
  /** The daemon stops after this long with no connection and no work. By default it never does. */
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
  webAppFolder,
  idleExitMs = Infinity,
}: DaemonOptions): Promise<Daemon> {
  const paths = homePaths(home);
  const log = fileLog(paths.log);
  let services: Services;
  const host: Host = {
    log,
    isSubscribed: (caller) => services.subscribers.has(caller),
    handle(request, caller) {
      stopIfOusted();
      if (stopping) throw stoppingError();
      // A client pings before it reads the token.
      if (request.method === "daemon.ping") restoreRunFiles();
      return dispatch(services.handlers, request, caller);
    },
  };

  try {
    services = openServices({
      paths,
      version,
      build,
      log,
      onShutdown: () => void stop("asked to by a client"),
      web: webAppFolder && { appFolder: webAppFolder, host },
    });
  } catch (error) {
    throw errorCode(error) === "locked" ? alreadyRunning(paths.home) : error;
  }

  const sockets = new Set<net.Socket>();
  let listener: Listener | undefined;
  let checkTimer: NodeJS.Timeout | undefined;
  let onStopped = () => {};
  const stopped = new Promise<void>((resolve) => (onStopped = resolve));
  let stopping = false;
  let cancelIdle = () => {};

  function awaitIdle(): void {
    cancelIdle();
    if (stopping || sockets.size > 0) return;
    cancelIdle = runAfter(idleExitMs, () => (hasWork() ? awaitIdle() : void stop("idle")));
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

  const runFiles = new Map([
    [paths.token, services.token],
    [paths.pid, String(process.pid)],
    [alphaLockFile(paths.home), String(process.pid)],
  ]);

  function stop(reason: string): Promise<void> {
    if (stopping) return stopped;
    stopping = true;
    cancelIdle();
    log(`stopping: ${reason}`);
    clearTimeout(checkTimer);
    // The socket and these files are removed before the lock is released, so a successor's are never touched.
    listener?.close();
    if (services.ownsStore()) for (const file of runFiles.keys()) fs.rmSync(file, { force: true });
    services.close();
    for (const socket of sockets) socket.end(() => socket.destroy());
    setTimeout(() => sockets.forEach((socket) => socket.destroy()), DRAIN_MS).unref();
    if (sockets.size === 0) onStopped();
    return stopped;
  }

  function stopIfOusted(): void {
    if (!stopping && !services.ownsStore()) void stop("its store was deleted or replaced");
  }

  function restoreRunFiles(): void {
    for (const [file, text] of runFiles) if (!fs.existsSync(file)) writePrivate(file, text);
  }

  /** Puts back what a cleaner of temporary files has removed. If it cannot, it makes way for a successor. */
  async function check(): Promise<void> {
    stopIfOusted();
    if (stopping) return;
    try {
      restoreRunFiles();
      if (!listener?.isReachable()) {
        log(`${paths.socket} was removed, and is being made again`);
        listener?.close();
        await clearSocketPath(paths.socket, paths.home);
        await bind();
      }
      if (stopping) listener?.close();
      else checkSoon();
    } catch (error) {
      void stop(errorMessage(error));
    }
  }

  function checkSoon(): void {
    checkTimer = setTimeout(() => void check(), CHECK_EVERY_MS).unref();
  }

  async function bind(): Promise<void> {
    const server = net.createServer({ allowHalfOpen: true }, accept);
    listener = await listen(server, paths.socket);
    server.on("error", (error) => log(stackOf(error)));
  }

  function accept(socket: net.Socket): void {
    if (sockets.size >= LIMITS.connections.max) return refuseConnection(socket, log);
    sockets.add(socket);
    cancelIdle();
    socket.on("close", () => {
      sockets.delete(socket);
      if (stopping && sockets.size === 0) onStopped();
      awaitIdle();
    });
    serveConnection(socket, host);
  }

  try {
    await clearSocketPath(paths.socket, paths.home);
    for (const [file, text] of runFiles) writePrivate(file, text);
    await bind();
  } catch (error) {
    services.close();
    throw error;
  }
  checkSoon();
  services.findAgents();
  services.resumeWeb();
  log(`started: version ${version} on ${paths.socket}`);
  awaitIdle();
  return { socket: paths.socket, log, stopped, stop };
}

/** The file is removed first, because writing to an existing file would keep its mode. */
function writePrivate(file: string, text: string): void {
  try {
    fs.rmSync(file, { force: true });
    fs.writeFileSync(file, text, { mode: 0o600, flag: "wx" });
  } catch (cause) {
    throw new CueloopError("bad_home", `Could not write ${file}: ${errorMessage(cause)}`, {
      hint: "Check that the folder is yours and that its disk has room.",
      cause,
    });
  }
}
