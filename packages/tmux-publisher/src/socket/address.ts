/** Where the socket goes, and making that place safe to listen in. */
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { CueloopError, errorCode } from "@cueloop/schema";
import type { ErrorCode } from "@cueloop/schema/internal";
import { rustStringHash } from "./siphash.ts";

export interface Address {
  path: string;
  /** Folders with a guessable name, outermost first, which another user could have made before us. */
  privateFolders: string[];
}

/** Node 20 cuts a longer path short without an error. */
const MAX_PATH_BYTES = process.platform === "linux" ? 107 : 103;

export const MOVE_HINT =
  "Set CUELOOP_PANES_SOCKET_PATH to another path, or CUELOOP_PANES_SOCKET=0 for no socket.";

const switchOf = (value: string | undefined) =>
  value === undefined ? undefined : /^(1|true|yes|on)$/i.test(value.trim());
const pathOf = (value: string | undefined) => (value?.trim() ? path.resolve(value) : undefined);

function loginName(): string | undefined {
  try {
    return os.userInfo().username;
  } catch {
    // In a container, the user often has no entry in /etc/passwd.
    return undefined;
  }
}

/** Returns undefined when the socket is switched off. With `defaultPath`, a path in the environment is left to another server. */
export function socketAddress(
  tmuxSocket: string,
  ilmari: boolean,
  env: NodeJS.ProcessEnv,
  { defaultPath = false } = {},
): Address | undefined {
  const ilmariPath = ilmari ? pathOf(env.ILMARI_SOCKET_PATH) : undefined;
  if (switchOf(env.CUELOOP_PANES_SOCKET) === false) return undefined;
  if (ilmari && !(switchOf(env.ILMARI_SOCKET) ?? ilmariPath)) return undefined;
  const explicit = ilmariPath ?? pathOf(env.CUELOOP_PANES_SOCKET_PATH);
  if (explicit && !defaultPath) return { path: explicit, privateFolders: [] };

  const user = (env.USER || (!ilmari && loginName()) || "unknown").replace(/[^\w.-]/gu, "_");
  const outer = path.resolve(env.XDG_RUNTIME_DIR || "/tmp", `${ilmari ? "ilmari" : "cueloop"}-${user}`);
  const inner = path.join(outer, rustStringHash(tmuxSocket));
  return { path: path.join(inner, ilmari ? "ilmari.sock" : "panes.sock"), privateFolders: [outer, inner] };
}

/** Makes the folders, and removes a socket file whose listener has died. */
export async function prepare({ path: file, privateFolders }: Address): Promise<void> {
  const refuse = (code: ErrorCode, message: string) => new CueloopError(code, message, { hint: MOVE_HINT });
  if (Buffer.byteLength(file) > MAX_PATH_BYTES) {
    throw refuse(
      "socket_unavailable",
      `${file} is too long for a socket: the limit is ${MAX_PATH_BYTES} bytes.`,
    );
  }
  for (const folder of privateFolders) {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const stats = fs.lstatSync(folder);
    if (!stats.isDirectory() || stats.uid !== process.getuid?.()) {
      throw refuse("socket_unavailable", `${folder} is a link, or belongs to another user.`);
    }
    fs.chmodSync(folder, 0o700);
  }
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });

  const existing = fs.lstatSync(file, { throwIfNoEntry: false });
  if (!existing) return;
  if (!existing.isSocket()) throw refuse("socket_unavailable", `${file} exists and is not a socket.`);
  if (!(await isDead(file))) throw refuse("socket_in_use", `Another program is listening at ${file}.`);
  fs.rmSync(file, { force: true });
}

function isDead(file: string): Promise<boolean> {
  return new Promise((resolve) => {
    const probe = net.connect(file, () => {
      probe.destroy();
      resolve(false);
    });
    probe.on("error", (error) =>
      resolve(errorCode(error) === "ECONNREFUSED" || errorCode(error) === "ENOENT"),
    );
  });
}
