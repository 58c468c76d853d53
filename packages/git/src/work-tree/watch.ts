/** Reports when a work tree has changed. Files that git ignores are neither watched nor reported. */
import fs from "node:fs";
import path from "node:path";
import { errorCode } from "@cueloop/schema";
import { type RunOptions, withoutRepository } from "../run/environment.ts";
import { askGit, git, type GitContext } from "../run/run-git.ts";
import { gitFolders } from "./git-folders.ts";

/**
 * `files` means the work tree's files, or which of them git ignores. `git` means the index, a ref or a jj operation. On
 * macOS it is also reported twice a minute, in case a change has been missed.
 */
export type WorkTreeChange = "files" | "git";

interface WatchOptions extends RunOptions {
  /** Watches only the index and the refs, for a diff that reads no file of the work tree. */
  gitOnly?: boolean;
  /** @internal How long the writing has to pause before it is reported. */
  quietMs?: number;
  /** @internal Is called at once with the path of each write, which may be that of an ignored file. */
  onWrite?: (path: string) => void;
  /** @internal Ends the watch at this many folders, or when the system has no more watches, in place of polling. */
  limit?: { folders: number; onReached: () => void };
}

export interface WorkTreeWatch {
  /** Resolves once every later change will be reported. Rejects when the folder is not a work tree. */
  ready: Promise<void>;
  close(): void;
}

/** Saving many files is one change, but a writer that never rests must not put the report off for ever. */
const QUIET_MS = 300;
const MAX_DELAY_MS = 2000;
/** The system's watches are shared with the user's editor, so a tree with more folders is polled. */
const MAX_WATCHED_FOLDERS = 20_000;
const POLL_MS = 5000;
/** macOS watches a whole tree for the price of one folder. On Linux, Node would walk into node_modules. */
const IS_RECURSIVE = process.platform === "darwin";
/** macOS can drop events without saying so, so the caller is told to look again this often. */
const RECHECK_MS = 30_000;
/** These files in git's own folder can change which files are ignored, or how they are read. */
const RULE_FILES = new Set(["exclude", "attributes", "info", "config", "config.worktree"]);

const isStateFolder = (name: string) => name === ".git" || name === ".jj";

export function watchWorkTree(
  root: string,
  onChange: (change: WorkTreeChange) => void,
  options: WatchOptions = {},
): WorkTreeWatch {
  const watcher = new WorkTreeWatcher(root, onChange, options);
  return { ready: watcher.ready, close: watcher.close };
}

class WorkTreeWatcher {
  readonly ready: Promise<void>;
  readonly #context: GitContext;
  readonly #onChange: (change: WorkTreeChange) => void;
  readonly #callerSignal: AbortSignal | undefined;
  readonly #gitOnly: boolean;
  readonly #tuning: Pick<WatchOptions, "quietMs" | "onWrite" | "limit">;
  readonly #closed = new AbortController();
  /** By folder, from the root. A submodule has ignore rules of its own, and so a WorkTreeWatcher of its own. */
  readonly #folders = new Map<string, { close(): void }>();
  #gitWatchers: fs.FSWatcher[] = [];
  /** The tracked files that an ignore rule matches, and their folders. */
  #trackedIgnored = new Set<string>();
  #touchedFiles = new Set<string>();
  #touchedGitFiles = new Set<string>();
  #firstTouchAt: number | undefined;
  #reportTimer: NodeJS.Timeout | undefined;
  #pollTimer: NodeJS.Timeout | undefined;
  #recheckTimer: NodeJS.Timeout | undefined;
  #lastReport: Promise<unknown>;

  constructor(
    root: string,
    onChange: (change: WorkTreeChange) => void,
    { env, signal, gitOnly = false, ...tuning }: WatchOptions,
  ) {
    this.#tuning = tuning;
    this.#context = { cwd: root, env, signal: this.#closed.signal };
    this.#onChange = (change) => {
      if (!this.#closed.signal.aborted) onChange(change);
    };
    this.#callerSignal = signal;
    this.#gitOnly = gitOnly;
    if (process.platform === "darwin")
      this.#recheckTimer = setInterval(() => this.#onChange("git"), RECHECK_MS).unref();
    if (signal?.aborted) this.close();
    else signal?.addEventListener("abort", this.close);
    this.ready = this.#start().catch((error: unknown) => {
      if (!this.#closed.signal.aborted || signal?.aborted) throw error;
    });
    this.#lastReport = this.ready.catch(() => {});
  }

  readonly close = (): void => {
    this.#closed.abort(this.#callerSignal?.reason);
    this.#callerSignal?.removeEventListener("abort", this.close);
    clearTimeout(this.#reportTimer);
    clearInterval(this.#pollTimer);
    clearInterval(this.#recheckTimer);
    this.#unwatchAll();
  };

  get #isWatching(): boolean {
    return !this.#closed.signal.aborted && !this.#pollTimer;
  }

  async #start(): Promise<void> {
    await this.#watchGitState();
    if (!this.#gitOnly) await this.#watchFolders(["."]);
  }

  /** Returns the paths that have joined or left the tracked files that an ignore rule matches. */
  async #watchGitState(): Promise<string[]> {
    const folders = await gitFolders(this.#context);
    const previous = this.#gitWatchers;
    this.#gitWatchers = folders.flatMap(
      (folder) =>
        this.#watch(
          folder.path,
          (name) => folder.matters(name) && this.#touch(this.#touchedGitFiles, name),
        ) ?? [],
    );
    for (const watcher of previous) watcher.close();
    if (this.#gitOnly) return [];

    const listed = await git(this.#context, [
      "ls-files",
      "-z",
      "--cached",
      "--ignored",
      "--exclude-standard",
    ]);
    const before = this.#trackedIgnored;
    const now = new Set<string>();
    for (const name of listed.toString().split("\0")) {
      for (let each = name; each !== "" && each !== "."; each = path.dirname(each)) now.add(each);
    }
    this.#trackedIgnored = now;
    return [...before, ...now].filter((name) => before.has(name) !== now.has(name));
  }

  /** Watches these folders and all below them, a level at a time. */
  async #watchFolders(folders: string[]): Promise<void> {
    for (let level = folders; level.length > 0 && this.#isWatching;) {
      const below: string[] = [];
      for (const folder of level) below.push(...(await this.#watchFolder(folder)));
      level = await this.#notIgnored(below);
    }
  }

  /** Returns the folders in this one that still need a watch. */
  async #watchFolder(folder: string): Promise<string[]> {
    const absolute = path.join(this.#context.cwd, folder);
    if (folder !== "." && fs.existsSync(`${absolute}/.git`) && (await this.#watchSubmodule(folder)))
      return [];
    const onEvent = (name: string) => {
      if (name.split("/").some(isStateFolder)) return;
      this.#tuning.onWrite?.(path.join(folder, name));
      this.#touch(this.#touchedFiles, path.join(folder, name));
    };
    this.#keep(folder, this.#watch(absolute, onEvent, IS_RECURSIVE));
    if (IS_RECURSIVE) return [];
    const entries = await fs.promises.readdir(absolute, { withFileTypes: true }).catch(() => []);
    return entries
      .filter((entry) => entry.isDirectory() && !isStateFolder(entry.name))
      .map(({ name }) => path.join(folder, name));
  }

  /** Returns false when git does not take the folder for a repository. */
  async #watchSubmodule(folder: string): Promise<boolean> {
    if (!this.#isWatching) return true;
    const { cwd, env } = this.#context;
    // A commit in a submodule changes the outer work tree, so every change in it is a change of files.
    const onChange = () => this.#onChange("files");
    const inner = new WorkTreeWatcher(path.join(cwd, folder), onChange, {
      env: env && withoutRepository(env),
      limit: this.#tuning.limit,
    });
    this.#keep(folder, inner);
    return inner.ready.then(
      () => true,
      () => false,
    );
  }

  #keep(folder: string, watcher: { close(): void } | undefined): void {
    this.#folders.get(folder)?.close();
    if (watcher) this.#folders.set(folder, watcher);
    else this.#folders.delete(folder);
  }

  #watch(folder: string, onEvent: (name: string) => unknown, recursive = false): fs.FSWatcher | undefined {
    if (this.#folders.size >= (this.#tuning.limit?.folders ?? MAX_WATCHED_FOLDERS)) this.#startPolling();
    if (!this.#isWatching) return undefined;
    try {
      const watcher = fs.watch(
        folder,
        { persistent: false, recursive },
        (_, name) => void onEvent(name ?? ""),
      );
      return watcher.on("error", () => watcher.close());
    } catch (error) {
      // Any other error is a folder that has gone already, or one that git could not read either.
      if (errorCode(error) === "ENOSPC" || errorCode(error) === "EMFILE") this.#startPolling();
      return undefined;
    }
  }

  #startPolling(): void {
    if (this.#tuning.limit) {
      this.close();
      return this.#tuning.limit.onReached();
    }
    this.#unwatchAll();
    this.#pollTimer ??= setInterval(() => this.#onChange("files"), POLL_MS).unref();
  }

  #unwatchAll(): void {
    for (const watcher of [...this.#folders.values(), ...this.#gitWatchers]) watcher.close();
    this.#folders.clear();
  }

  #touch(touched: Set<string>, name: string): void {
    touched.add(name);
    this.#firstTouchAt ??= performance.now();
    if (performance.now() - this.#firstTouchAt > MAX_DELAY_MS) return;
    clearTimeout(this.#reportTimer);
    this.#reportTimer = setTimeout(() => {
      // When git cannot say what changed, the caller is told to look for itself.
      this.#lastReport = this.#lastReport.then(() => this.#report()).catch(() => this.#onChange("files"));
    }, this.#tuning.quietMs ?? QUIET_MS).unref();
  }

  async #report(): Promise<void> {
    const files = [...this.#touchedFiles];
    const gitFiles = [...this.#touchedGitFiles];
    this.#touchedFiles.clear();
    this.#touchedGitFiles.clear();
    this.#firstTouchAt = undefined;

    const changed = await this.#notIgnored(files);
    const rulesChanged =
      changed.some((name) => path.basename(name) === ".gitignore") ||
      gitFiles.some((name) => RULE_FILES.has(name));
    if (rulesChanged || gitFiles.length > 0) changed.push(...(await this.#watchGitState()));
    if (!IS_RECURSIVE && !this.#gitOnly) await this.#watchAgain(changed, rulesChanged);
    if (rulesChanged || changed.length > 0) this.#onChange("files");
    else if (gitFiles.length > 0) this.#onChange("git");
  }

  /** A folder that was removed and made again needs a new watch, though it has the old name. */
  async #watchAgain(changed: string[], rulesChanged: boolean): Promise<void> {
    const names = new Set(changed);
    const isUnderChanged = (folder: string): boolean =>
      folder !== "." && (names.has(folder) || isUnderChanged(path.dirname(folder)));
    if (changed.some((name) => this.#folders.has(name))) {
      for (const folder of this.#folders.keys()) if (isUnderChanged(folder)) this.#keep(folder, undefined);
    }
    if (rulesChanged) return this.#watchFolders(["."]);
    const stats = await Promise.all(
      changed.map((name) => fs.promises.lstat(path.join(this.#context.cwd, name)).catch(() => undefined)),
    );
    await this.#watchFolders(
      await this.#notIgnored(changed.filter((_, index) => stats[index]?.isDirectory())),
    );
  }

  async #notIgnored(names: string[]): Promise<string[]> {
    if (names.length === 0) return [];
    // The prefix keeps a name that starts with a colon from being read as pathspec magic.
    const input = names.map((name) => `./${name}\0`).join("");
    const answer = await askGit(this.#context, ["check-ignore", "--no-index", "-z", "--stdin"], input);
    const ignored = new Set(answer?.split("\0"));
    return names.filter((name) => this.#trackedIgnored.has(name) || !ignored.has(`./${name}`));
  }
}
