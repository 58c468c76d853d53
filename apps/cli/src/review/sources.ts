/** Asks the daemon to open a Source or to revise a Thread. The daemon does all the capturing. */
import fs from "node:fs";
import path from "node:path";
import type { DaemonClient } from "@cueloop/client";
import type { Params } from "@cueloop/protocol";
import { describeOmission } from "@cueloop/review/internal";
import { type ArtifactType, printableLine, type SourceWarning, type ViewName } from "@cueloop/schema";
import { warn } from "../io/output.ts";
import { readBytes } from "../io/read-text.ts";

export type OpenRequest = Params<"session.openSource">;
export type SourceRequest = OpenRequest["source"];

/** The daemon limits the time of a capture, so this only ends the wait for a daemon that hangs. */
const CAPTURE_CALL_TIMEOUT_MS = 15 * 60_000;

/** The daemon captures with this process's environment, and `extra` is added to it. */
export function callerEnvironment(extra: Record<string, string> = {}): Record<string, string> {
  return { ...(process.env as Record<string, string>), ...extra };
}

export function openSource<V extends ViewName = "full">(
  client: DaemonClient,
  request: OpenRequest & { view?: V },
  requestKey?: string,
) {
  const params = { env: callerEnvironment(), ...request };
  return client.call<"session.openSource", V>("session.openSource", params, {
    requestKey,
    timeoutMs: CAPTURE_CALL_TIMEOUT_MS,
  });
}

export function reviseSource<V extends ViewName = "full">(
  client: DaemonClient,
  request: Params<"session.reviseSource"> & { view?: V },
  requestKey?: string,
) {
  const params = { env: callerEnvironment(), ...request };
  return client.call<"session.reviseSource", V>("session.reviseSource", params, {
    requestKey,
    timeoutMs: CAPTURE_CALL_TIMEOUT_MS,
  });
}

export function printWarnings(warnings: SourceWarning[]): void {
  for (const warning of warnings)
    warn(`${printableLine(warning.path)} is left out, because ${describeOmission(warning)}.`);
}

/** /dev/shm is an ordinary folder. */
const DEVICE = /^\/dev\/(?!shm\/)/;

/** Names a file for the daemon to read. Stdin, and a pipe such as `<(…)` makes, can only be read by this process. */
export async function fileOrInput(type: ArtifactType, file: string): Promise<SourceRequest> {
  const mayLast = file !== "-" && !DEVICE.test(path.resolve(file));
  // `readInput` explains why a file cannot be looked at.
  const stats = mayLast ? await fs.promises.stat(file).catch(() => undefined) : undefined;
  return stats?.isFile()
    ? { kind: "file", type, path: fs.realpathSync(file), name: file }
    : readInput(type, file);
}

/** Reads a file, or stdin for `-`, as text that has no lasting place. */
export async function readInput(type: ArtifactType, file: string): Promise<SourceRequest> {
  const content = (await readBytes(file)).toString("base64");
  return { kind: "stdin", type, content, encoding: "base64", name: file === "-" ? undefined : file };
}
