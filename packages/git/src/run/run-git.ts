/** Runs git with fixed settings, so that it starts no hook or file system monitor. */
import { type ChildProcess, spawn } from "node:child_process";
import { errorCode } from "@cueloop/schema";
import { gitVariablesFor } from "../jj/workspace.ts";
import { endAtExit, endChild } from "./end-child.ts";
import { gitEnvironment, type RunOptions } from "./environment.ts";
import { explainFailure, explainSpawnFailure } from "./failures.ts";

export interface GitContext extends RunOptions {
  cwd: string;
  /** Variables that are set on top of the caller's environment. */
  variables?: NodeJS.ProcessEnv;
  /** Extra git settings, each as `key=value`. */
  settings?: string[];
  /** Is given the first files of a patch as soon as git has written them. It may be called again for another patch. */
  onFirstFiles?: (patch: string) => void;
}

interface GitOptions {
  input?: string | Buffer;
  /** Is given all that git has printed so far, each time that there is more. */
  onOutput?: (chunks: readonly Buffer[]) => void;
  /** Ends git and rejects with `error()` once it has printed more than `bytes`. */
  limit?: { bytes: number; error: () => Error };
}

/** Only the end of stderr is kept, because git can warn once per file and prints the cause of a failure last. */
const MAX_STDERR_CHARS = 8_192;

const SETTINGS = [
  "core.bigFileThreshold=512m",
  "core.compression=1",
  "core.fsmonitor=false",
  "core.hooksPath=/dev/null",
  "core.ignoreStat=false",
  "core.quotePath=false",
  "core.safecrlf=false",
  "core.splitIndex=false",
  "diff.suppressBlankEmpty=false",
];

/** Resolves to git's stdout. Any failure is a CueloopError, with code `git_failed` when none fits better. */
export function git(context: GitContext, args: string[], options: GitOptions = {}): Promise<Buffer> {
  const { input, limit, onOutput } = options;
  const { signal } = context;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const fail = (error: unknown) => reject(explainSpawnFailure(context.cwd, error));
    const settings = [...SETTINGS, ...(context.settings ?? [])].flatMap((setting) => ["-c", setting]);
    let child: ChildProcess;
    try {
      child = spawn("git", [...settings, ...args], {
        cwd: context.cwd,
        env: {
          ...gitEnvironment(context.env),
          ...gitVariablesFor(context.cwd, { ...context.env, ...context.variables }),
          ...context.variables,
        },
        stdio: [input === undefined ? "ignore" : "pipe", "pipe", "pipe"],
      });
    } catch (error) {
      return fail(error);
    }
    child.on("error", fail);
    if (child.pid === undefined) return;
    endAtExit(child);

    const onAbort = () => endChild(child);
    signal?.addEventListener("abort", onAbort);

    const chunks: Buffer[] = [];
    let printedBytes = 0;
    let stderr = "";
    const isOverLimit = () => limit !== undefined && printedBytes > limit.bytes;
    child.stdout?.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      printedBytes += chunk.length;
      if (isOverLimit()) endChild(child);
      onOutput?.(chunks);
    });
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(-MAX_STDERR_CHARS);
    });
    child.on("close", (status) => {
      signal?.removeEventListener("abort", onAbort);
      if (signal?.aborted) reject(signal.reason);
      else if (isOverLimit()) reject(limit?.error());
      else if (status === 0) resolve(Buffer.concat(chunks));
      else reject(explainFailure(context.cwd, args, stderr));
    });
    // A git that fails early closes its stdin. That error is ignored, because the exit status reports the failure.
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** Returns git's output without its final line feed, or undefined when git exits with an error. */
export async function askGit(
  context: GitContext,
  args: string[],
  input?: string,
): Promise<string | undefined> {
  try {
    return (await git(context, args, { input })).toString().replace(/\n$/, "");
  } catch (error) {
    context.signal?.throwIfAborted();
    if (errorCode(error) === "git_failed") return undefined;
    throw error;
  }
}
