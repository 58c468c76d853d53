/**
 * Runs jj so that it only reads. It is pinned to one operation, so it takes no snapshot of the working copy, adds
 * nothing to the operation log, and cannot get in the way of the person's own jj commands.
 */
import { execFile } from "node:child_process";
import { CueloopError, errorCode, errorMessage, printable, printableLine } from "@cueloop/schema";
import { endAtExit, endChild } from "../run/end-child.ts";
import { gitEnvironment, type RunOptions } from "../run/environment.ts";
import type { JjWorkspace } from "./workspace.ts";

/** A workspace as it was at one operation. */
export interface JjView extends RunOptions {
  workspace: JjWorkspace;
  operation: string;
}

const OLDEST_VERSION = "0.37";
const MAX_QUOTED_CHARS = 600;
const FIXED_FLAGS = [
  "--ignore-working-copy",
  "--no-pager",
  "--color=never",
  "--quiet",
  "--config=ui.log-word-wrap=false",
];

/** The values of PATH on which a jj that is new enough has been found. */
const checkedPaths = new Set<string | undefined>();

/** Resolves to jj's stdout. A failure has the code `jj_missing` or `jj_failed`. */
export async function jj(view: JjView, args: string[]): Promise<string> {
  const { PATH } = view.env ?? process.env;
  if (!checkedPaths.has(PATH)) {
    assertNewEnough(await run(view, ["--version"]));
    checkedPaths.add(PATH);
  }
  return run(view, [...args, `--at-operation=${view.operation}`, ...FIXED_FLAGS]);
}

function assertNewEnough(answer: string): void {
  const version = /\d+\.\d+/.exec(answer)?.[0] ?? OLDEST_VERSION;
  if (version.localeCompare(OLDEST_VERSION, "en", { numeric: true }) >= 0) return;
  throw new CueloopError("jj_missing", `jj ${version} is too old for cueloop.`, {
    hint: `Install jj ${OLDEST_VERSION} or later.`,
  });
}

function run({ workspace: { root }, env, signal }: JjView, args: string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const options = { cwd: root, env: gitEnvironment(env), maxBuffer: Infinity };
    const child = execFile("jj", args, options, (error, stdout, stderr) => {
      signal?.removeEventListener("abort", onAbort);
      if (error) reject(signal?.aborted ? signal.reason : explain(root, error, stderr));
      else resolve(stdout);
    });
    const onAbort = () => endChild(child);
    signal?.addEventListener("abort", onAbort);
    endAtExit(child);
    child.stdin?.end();
  });
}

function explain(root: string, cause: Error, stderr: string): CueloopError {
  if (errorCode(cause) === "ENOENT") {
    const message = `${printableLine(root)} is a jj workspace, but jj is not installed, or is not on PATH.`;
    return new CueloopError("jj_missing", message, { hint: `Install jj ${OLDEST_VERSION} or later.`, cause });
  }
  const said = stderr.replace(/^Error: /, "").trim() || errorMessage(cause);
  return new CueloopError("jj_failed", `jj says: ${printable(said.slice(0, MAX_QUOTED_CHARS))}`, {
    hint: `Check that \`jj status\` works in ${printableLine(root)}.`,
  });
}
