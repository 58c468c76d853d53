/** Tells when a work tree has changed. What git ignores is neither watched nor told of. */
import fs from "node:fs";
import path from "node:path";
import { errorCode } from "@cueloop/schema";
import type { RunOptions } from "../run/environment.ts";
import { askGit, git } from "../run/run-git.ts";

/** `files` are those of the work tree; `git` is the index or the commit that is checked out. */
export type WorkTreeChange = "files" | "git";

export interface WorkTreeWatch {
  /** Settles once every change from then on will be told. Rejects if this is no work tree. */
  ready: Promise<void>;
  close(): void;
}

/** Saving many files is one change, but a writer that never rests must not put it off for ever. */
const QUIET_MS = 300;
const MAX_DELAY_MS = 2000;
/** The system's watches are shared with the user's editor. A tree with more folders is looked at by the clock. */
const MAX_WATCHED_FOLDERS = 20_000;
const POLL_MS = 5000;
/** macOS watches a whole tree for the price of one folder. On Linux, Node would walk into node_modules. */
const IS_RECURSIVE = process.platform === "darwin";

export function watchWorkTree(
  root: string,
  onChange: (change: WorkTreeChange) => void,
  options: RunOptions = {},
): WorkTreeWatch {
  const closing = new AbortController();
  const context = { cwd: root, env: options.env, signal: closing.signal };
  const watchers = new Map<string, fs.FSWatcher>();
  let touched = new Set<string>();
  let gitMoved = false;
  let since: number | undefined;
  let timer: NodeJS.Timeout | undefined;
  let poller: NodeJS.Timeout | undefined;
  let closed = false;
  /** Tracked files that an ignore rule matches, and their folders. */
  let forced = new Set<string>();

  function schedule(): void {
    since ??= performance.now();
    if (performance.now() - since > MAX_DELAY_MS) return;
    clearTimeout(timer);
    timer = setTimeout(() => {
      // Where git cannot say what changed, the caller had better look.
      work = work.then(report).catch(() => closed || onChange("files"));
    }, QUIET_MS).unref();
  }

  function watch(folder: string, listener: (name: string) => void, recursive = false): void {
    if (closed || poller) return;
    try {
      if (watchers.size >= MAX_WATCHED_FOLDERS) return poll();
      const watcher = fs.watch(folder, { persistent: false, recursive }, (_, name) => listener(name ?? ""));
      watchers.get(folder)?.close();
      watchers.set(
        folder,
        watcher.on("error", () => watcher.close()),
      );
    } catch (error) {
      // Anything else is a folder that has gone already, or that git could not read either.
      if (errorCode(error) === "ENOSPC" || errorCode(error) === "EMFILE") poll();
    }
  }

  function unwatch(isWanted: (folder: string) => boolean): void {
    for (const [folder, watcher] of watchers)
      if (isWanted(folder) && watchers.delete(folder)) watcher.close();
  }

  function poll(): void {
    unwatch(() => true);
    poller = setInterval(() => onChange("files"), POLL_MS).unref();
  }

  async function notIgnored(names: string[]): Promise<string[]> {
    if (names.length === 0) return names;
    // The prefix keeps a name that starts with a colon from being read as magic.
    const input = names.map((name) => `./${name}\0`).join("");
    const ignored = new Set(
      (await askGit(context, ["check-ignore", "--no-index", "-z", "--stdin"], input))?.split("\0"),
    );
    return names.filter((name) => forced.has(name) || !ignored.has(`./${name}`));
  }

  /** Watches these folders and all below them, a level at a time. */
  async function descend(folders: string[]): Promise<void> {
    for (let level = folders; level.length > 0 && !closed && !poller;) {
      const below: string[] = [];
      for (const folder of level) {
        const touch = (name: string) => {
          if (name.split("/").includes(".git")) return;
          touched.add(path.join(folder, name));
          schedule();
        };
        watch(path.join(root, folder), touch, IS_RECURSIVE);
        if (IS_RECURSIVE) return;
        const entries = await fs.promises
          .readdir(path.join(root, folder), { withFileTypes: true })
          .catch(() => []);
        for (const entry of entries)
          if (entry.isDirectory() && entry.name !== ".git") below.push(path.join(folder, entry.name));
      }
      level = await notIgnored(below);
    }
  }

  async function scan(): Promise<void> {
    const gitFolder = (await git(context, ["rev-parse", "--absolute-git-dir"])).toString().slice(0, -1);
    const listed = await git(context, ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"]);
    forced = new Set();
    for (const name of listed.toString().split("\0")) {
      for (let each = name; each !== "" && each !== "."; each = path.dirname(each)) forced.add(each);
    }
    const onGit = (name: string) => {
      if (name !== "index" && name !== "HEAD") return;
      gitMoved = true;
      schedule();
    };
    for (const folder of [gitFolder, path.join(gitFolder, "logs")]) watch(folder, onGit);
    await descend(["."]);
  }

  async function report(): Promise<void> {
    const [names, hasGitMoved] = [[...touched], gitMoved];
    [touched, gitMoved, since] = [new Set(), false, undefined];
    const changed = await notIgnored(names);
    if (changed.some((name) => path.basename(name) === ".gitignore")) await scan();
    else if (!IS_RECURSIVE) {
      // A folder that was removed and made again needs a new watch, though it has the old name.
      const paths = new Set(changed.map((name) => path.join(root, name)));
      const isUnder = (folder: string): boolean =>
        paths.has(folder) || (folder.length > root.length && isUnder(path.dirname(folder)));
      if ([...paths].some((each) => watchers.has(each))) unwatch(isUnder);
      const kinds = await Promise.all(
        [...paths].map((each) => fs.promises.lstat(each).catch(() => undefined)),
      );
      await descend(changed.filter((_, index) => kinds[index]?.isDirectory()));
    }
    if (!closed && (changed.length > 0 || hasGitMoved)) onChange(changed.length > 0 ? "files" : "git");
  }

  function close(): void {
    closed = true;
    closing.abort(options.signal?.reason);
    options.signal?.removeEventListener("abort", close);
    clearTimeout(timer);
    clearInterval(poller);
    unwatch(() => true);
  }

  if (options.signal?.aborted) close();
  else options.signal?.addEventListener("abort", close);
  const ready = scan().catch((error: unknown) => {
    if (!closed || options.signal?.aborted) throw error;
  });
  let work: Promise<unknown> = ready.catch(() => {});
  return { ready, close };
}
