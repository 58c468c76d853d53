/** Runs git in a way that the caller's environment cannot redirect, and that starts no hook or monitor. */
import { type ChildProcess, spawn } from "node:child_process";
import { errorCode } from "@cueloop/schema";
import { endAtExit, endChild } from "./end-child.ts";
import { explainFailure, explainSpawnFailure } from "./failures.ts";

export interface GitContext {
  cwd: string;
  env?: Record<string, string>;
  /** Each is `key=value`. */
  settings?: string[];
}

interface GitOptions {
  input?: string | Buffer;
  /** A descriptor for git to print to. The call then resolves to no bytes. */
  output?: number;
  /** Ends git, and rejects with its reason. */
  signal?: AbortSignal;
}

/** Warnings can come once per file. The cause of a failure is at the end. */
const MAX_STDERR_CHARS = 8_192;

const SETTINGS = [
  "core.attributesFile=/dev/null",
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

/** These say where git and its config (`safe.directory`, ignore rules) are, and how a partial clone fetches. */
const KEPT_VARIABLES = /^GIT_(CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_\d+|VALUE_\d+)|EXEC_PATH|SS[HL].*)$/;

function environment(): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(
    ([name]) => !name.startsWith("GIT_") || KEPT_VARIABLES.test(name),
  );
  return {
    ...Object.fromEntries(kept),
    LC_ALL: "C",
    GIT_ATTR_NOSYSTEM: "1",
    GIT_FLUSH: "0",
    // Without this, looking into a submodule refreshes the submodule's index.
    GIT_OPTIONAL_LOCKS: "0",
    GIT_TERMINAL_PROMPT: "0",
  };
}

/** Resolves to git's stdout. Any failure is a CueloopError, with code `git_failed` when none fits better. */
export function git(context: GitContext, args: string[], options: GitOptions = {}): Promise<Buffer> {
  const { input, output, signal } = options;
  return new Promise((resolve, reject) => {
    const fail = (error: unknown) => reject(explainSpawnFailure(context.cwd, error));
    const settings = [...SETTINGS, ...(context.settings ?? [])].flatMap((setting) => ["-c", setting]);
    let child: ChildProcess;
    try {
      child = spawn("git", [...settings, ...args], {
        cwd: context.cwd,
        env: { ...environment(), ...context.env },
        stdio: [input === undefined ? "ignore" : "pipe", output ?? "pipe", "pipe"],
      });
    } catch (error) {
      return fail(error);
    }
    child.on("error", fail);
    if (child.pid === undefined) return;
    endAtExit(child);

    const chunks: Buffer[] = [];
    let stderr = "";
    signal?.addEventListener("abort", () => endChild(child));
    child.stdout?.on("data", (chunk: Buffer) => chunks.push(chunk));
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(-MAX_STDERR_CHARS);
    });
    child.on("close", (status) => {
      if (signal?.aborted) reject(signal.reason);
      else if (status === 0) resolve(Buffer.concat(chunks));
      else reject(explainFailure(context.cwd, args, stderr));
    });
    // A git that fails early closes its stdin; its exit status tells the story.
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** Git's answer without its final line feed, or nothing where git says no. */
export async function askGit(
  context: GitContext,
  args: string[],
  input?: string,
): Promise<string | undefined> {
  try {
    return (await git(context, args, { input })).toString().replace(/\n$/, "");
  } catch (error) {
    if (errorCode(error) === "git_failed") return undefined;
    throw error;
  }
}
