/** Notes when each file of a work tree is first written, and says when the writing has paused. */
import { watchWorkTree, type WorkTreeWatch } from "@cueloop/git";

/** This is short, so that a save and the prompt that follows it fall into different snapshots. */
const QUIET_MS = 50;
/** The system's watches are shared with the person's editor, so a larger tree is not watched. */
const MAX_FOLDERS = 1000;
/** Files that git ignores are noted too, and a build can make any number of them. */
const MAX_NOTED_FILES = 10_000;

export class WriteWatch {
  readonly #watch: WorkTreeWatch;
  #firstWrites = new Map<string, number>();
  #state: "starting" | "watching" | "stopped" = "starting";

  /** `onFirstWrite` is called at once for each file, and `onPause` when there is something to take a snapshot of. */
  constructor(root: string, { onFirstWrite, onPause }: { onFirstWrite: () => void; onPause: () => void }) {
    const stop = () => void (this.#state = "stopped");
    this.#watch = watchWorkTree(root, (change) => change === "files" && onPause(), {
      quietMs: QUIET_MS,
      limit: { folders: MAX_FOLDERS, onReached: stop },
      onWrite: (path) => {
        if (this.#firstWrites.has(path) || this.#firstWrites.size >= MAX_NOTED_FILES) return;
        this.#firstWrites.set(path, Date.now());
        onFirstWrite();
      },
    });
    this.#watch.ready.then(() => {
      if (this.#state !== "starting") return;
      this.#state = "watching";
      // Files may have been written before their folders were watched.
      onPause();
    }, stop);
  }

  get isWatching(): boolean {
    return this.#state === "watching";
  }

  /** Whether it is certain that nothing has been written since the last `takeFirstWrites`. */
  get isUnchanged(): boolean {
    return this.isWatching && this.#firstWrites.size === 0;
  }

  /** Returns the time of this file's first write since the last `takeFirstWrites`, if it has had one. */
  firstWriteOf(path: string): number | undefined {
    return this.#firstWrites.get(path);
  }

  /** Returns the time of each file's first write since the last call. */
  takeFirstWrites(): Map<string, number> {
    const taken = this.#firstWrites;
    this.#firstWrites = new Map();
    return taken;
  }

  close(): void {
    this.#state = "stopped";
    this.#watch.close();
  }
}
