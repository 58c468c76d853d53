/** Decides which browsers get in, and keeps their open connections so that a revoked one can be ended. */
import { randomBytes } from "node:crypto";
import type { CloseCause, WebDevice } from "@cueloop/protocol/internal";
import { CueloopError, errorMessage, printableLine } from "@cueloop/schema";
import type { Log } from "../log.ts";
import { deviceName } from "./device-name.ts";
import type { Admission, BrowserSocket, Visitor } from "./http/server.ts";
import { Pairing } from "./pairing.ts";
import { hashOf, newSecret } from "./secrets.ts";
import type { Device, WebState } from "./web-state.ts";

/** A phone reconnects often, and each new time of last use is a synced write. */
const SEEN_EVERY_MS = 60_000;

export class Devices {
  readonly pairing = new Pairing();
  readonly #state: WebState;
  readonly #log: Log;
  readonly #sockets = new Map<BrowserSocket, string>();

  constructor(state: WebState, log: Log) {
    this.#state = state;
    this.#log = log;
  }

  /** A paired browser gets in however many wrong attempts others have made, so that they cannot lock the person out. */
  admit({ credential, code, origin, userAgent }: Visitor, now = Date.now()): Admission {
    const hash = credential === undefined ? undefined : hashOf(credential);
    const known = this.#state.get().devices.find(({ credentialHash }) => credentialHash === hash);
    // A link that a paired browser opens is used up too, since it stays in that browser's history.
    const refusal = code === undefined ? undefined : this.pairing.redeem(code, now);
    if (known) return { device: known.id };
    if (refusal) return { refusal };
    if (code !== undefined) return this.#pair(deviceName(userAgent), origin, now);
    if (credential === undefined) return { refusal: "unpaired" };
    if (this.pairing.isLimited(now)) return { refusal: "too-many-attempts" };
    this.pairing.noteWrongAttempt(now);
    return { refusal: "revoked" };
  }

  track(id: string, socket: BrowserSocket): void {
    this.#sockets.set(socket, id);
    this.#noteSeen(id);
    socket.stream.once("close", () => this.#sockets.delete(socket) && this.#noteSeen(id));
  }

  list(): WebDevice[] {
    const connected = new Set(this.#sockets.values());
    return this.#state.get().devices.map(({ id, name, address, pairedAt, lastSeenAt, push }) => {
      const isConnected = connected.has(id);
      return { id, name, address, pairedAt, lastSeenAt, isConnected, getsPush: push !== undefined };
    });
  }

  /** Takes a device's id or `all`, and returns the ids that it revoked. */
  revoke(wanted: string): string[] {
    const { devices } = this.#state.get();
    const ids = devices.map(({ id }) => id).filter((id) => wanted === "all" || id === wanted);
    if (wanted === "all") this.pairing.cancelAll();
    else if (ids.length === 0) {
      throw new CueloopError("not_found", `There is no device "${printableLine(wanted.slice(0, 100))}".`, {
        hint: "See their ids with: cueloop web devices",
      });
    }
    this.#state.update({ devices: devices.filter(({ id }) => !ids.includes(id)) });
    this.disconnect("revoked", ids);
    for (const id of ids) this.#log(`web: revoked device ${id}`);
    return ids;
  }

  /** Ends the connections of these devices, or of all. */
  disconnect(cause: CloseCause, ids?: string[]): void {
    for (const [socket, id] of this.#sockets) {
      if (ids && !ids.includes(id)) continue;
      this.#sockets.delete(socket);
      socket.close(cause);
    }
  }

  #pair(name: string, address: string, now: number): Admission {
    const credential = newSecret(32);
    const at = new Date(now).toISOString();
    const id = randomBytes(4).toString("hex");
    const device: Device = {
      id,
      name,
      address,
      credentialHash: hashOf(credential),
      pairedAt: at,
      lastSeenAt: at,
    };
    this.#state.update({ devices: [...this.#state.get().devices, device] });
    this.#log(`web: paired device ${id}, ${name}, at ${address}`);
    return { device: id, credential };
  }

  #noteSeen(id: string): void {
    const device = this.#state.get().devices.find((listed) => listed.id === id);
    if (!device || Date.now() - Date.parse(device.lastSeenAt) < SEEN_EVERY_MS) return;
    try {
      this.#state.updateDevice(id, { lastSeenAt: new Date().toISOString() });
    } catch (error) {
      // A full disk is no reason to keep a paired browser out.
      this.#log(`web: ${errorMessage(error)}`);
    }
  }
}
