/** Keeps the web server running from `web.start` until `web.stop`, through restarts of the daemon. */
import { CueloopError, errorCode, errorMessage } from "@cueloop/schema";
import { type Log, stackOf } from "../log.ts";
import { type Host, serveConnection } from "../server/connection.ts";
import { stoppingError } from "../stopping.ts";
import { acceptedOrigins, loopbackAddress, parseAddress } from "./addresses.ts";
import type { Devices } from "./devices.ts";
import type { WebApp, WebServer } from "./http/server.ts";
import type { WebState } from "./web-state.ts";

/** The first start takes this port if it is free, so that the manual's examples work as they are written. */
const USUAL_PORT = 7483;
/** How often a daemon that found its port taken tries it again. */
const RETRY_MS = 3000;

export interface WebOptions {
  /** Returns the folder of the built app. Returns undefined once an upgrade has replaced it. */
  appFolder(): string | undefined;
  host: Host;
}

interface Parts {
  state: WebState;
  devices: Devices;
  options: WebOptions | undefined;
  runId: string;
  log: Log;
}

export class WebService {
  readonly #parts: Parts;
  #app: WebApp | undefined;
  #server: WebServer | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #retry: NodeJS.Timeout | undefined;
  #isResuming = false;
  #isClosed = false;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** True while the server listens, is about to, or waits for its port. */
  get hasWork(): boolean {
    return this.#server !== undefined || this.#retry !== undefined || this.#isResuming;
  }

  /** Serves again what an earlier daemon served. It stays on that port, because a browser's credential belongs to it. */
  resume(): void {
    const { state, log } = this.#parts;
    this.#isResuming = true;
    void this.#inTurn(async () => {
      const { isOn, port } = state.get();
      if (!isOn || port === undefined || this.#server) return;
      const isFirstTry = this.#retry === undefined;
      this.#retry = undefined;
      try {
        this.#server = await this.#listen(port);
      } catch (error) {
        if (isFirstTry) log(`web: ${errorMessage(error)}`);
        if (errorCode(error) === "busy") this.#retry = setTimeout(() => this.resume(), RETRY_MS).unref();
      }
    })
      .catch((error: unknown) => log(`web: ${errorMessage(error)}`))
      .finally(() => (this.#isResuming = false));
  }

  start(wantedPort: number | undefined, typedAddresses: string[]) {
    const { state, devices } = this.#parts;
    const named = typedAddresses.map(parseAddress);
    return this.#inTurn(async () => {
      const before = this.#server;
      const server = await this.#serverOn(wantedPort ?? state.get().port);
      const { port } = server;
      const addresses = [...new Set([...state.get().addresses, ...named])];
      try {
        state.update({ isOn: true, port, addresses });
      } catch (error) {
        if (server !== before) server.close();
        throw error;
      }
      this.#cancelRetry();
      this.#server = server;
      if (before && before !== server) {
        devices.disconnect("web-stopped");
        before.close();
      }
      return { port, addresses: [...new Set([...named, loopbackAddress(port), ...addresses])] };
    });
  }

  /** Resolves to whether the web was on. */
  stop(): Promise<boolean> {
    const { state, devices } = this.#parts;
    return this.#inTurn(async () => {
      if (!state.get().isOn) return false;
      state.update({ isOn: false, addresses: [] });
      devices.pairing.cancelAll();
      devices.disconnect("web-stopped");
      this.#closeServer();
      this.#app = undefined;
      return true;
    });
  }

  close(): void {
    this.#isClosed = true;
    this.#parts.devices.disconnect("daemon-stopped");
    this.#closeServer();
  }

  #closeServer(): void {
    this.#cancelRetry();
    this.#server?.close();
    this.#server = undefined;
  }

  #cancelRetry(): void {
    clearTimeout(this.#retry);
    this.#retry = undefined;
  }

  /** Starts and stops run one at a time, so that two of them cannot leave two servers. */
  #inTurn<T>(step: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(() => (this.#isClosed ? Promise.reject(stoppingError()) : step()));
    this.#queue = done.catch(() => {});
    return done;
  }

  async #serverOn(port: number | undefined): Promise<WebServer> {
    if (this.#server && (!port || port === this.#server.port)) return this.#server;
    if (port !== undefined) return this.#listen(port);
    return this.#listen(USUAL_PORT).catch(() => this.#listen(0));
  }

  async #listen(port: number): Promise<WebServer> {
    const { options, state, devices, runId, log } = this.#parts;
    if (!options) {
      throw new CueloopError("unsupported", "This daemon was started without the browser's app.", {
        hint: "Start it with the cueloop command: cueloop daemon restart",
      });
    }
    const app = (this.#app ??= await loadOwnApp(options));
    const { listen } = await import("./http/server.ts");
    const server = await listen(port, {
      app,
      runId,
      origins: (ownPort) => acceptedOrigins(ownPort, state.get().addresses),
      admit: (visitor) => devices.admit(visitor),
      onSocket(device, socket) {
        devices.track(device, socket);
        serveConnection(socket.stream, options.host, { role: "owner", device });
      },
      onError: (error) => log(`web: ${stackOf(error)}`),
    }).catch((cause: unknown) => {
      throw portError(port, cause);
    });
    if (!this.#isClosed) return server;
    server.close();
    throw stoppingError();
  }
}

/** The app and the server's code on disk may be those of a newer cueloop, which this daemon cannot serve. */
async function loadOwnApp(options: WebOptions): Promise<WebApp> {
  const folder = options.appFolder();
  if (folder === undefined) {
    throw new CueloopError("invalid_state", "cueloop was upgraded or removed after this daemon started.", {
      hint: "Run: cueloop daemon restart",
    });
  }
  return (await import("./http/server.ts")).loadApp(folder);
}

function portError(port: number, cause: unknown): CueloopError {
  if (errorCode(cause) === "EADDRINUSE") {
    return new CueloopError("busy", `Port ${port} is in use by another program.`, {
      hint: "Stop that program, or choose another port: cueloop web --port N",
    });
  }
  return new CueloopError("invalid_params", `Could not listen on port ${port}: ${errorMessage(cause)}`, {
    hint: "Choose a port from 1024 up: cueloop web --port N",
  });
}
