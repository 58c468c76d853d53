/** Follows the file in which one agent process states what it is doing, and says at once when that changes. */
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseSignal, type Signal, signalPath } from "@cueloop/agents";
import type { Profile } from "@cueloop/schema";

interface Agent {
  profile: Profile;
  pid: number;
  cwd: string;
  /** Its own environment. Where the system hides that, ours is the best guess. */
  env: NodeJS.ProcessEnv | undefined;
}

export class SignalFile {
  signal: Signal | undefined;
  /** When `signal` was last seen to change. */
  changedAt = 0;
  readonly #agent: Agent;
  readonly #file: string;
  readonly #onChange: () => void;
  #watcher: fs.FSWatcher | undefined;

  /** Nothing for a kind of agent that keeps no such file. */
  static open(agent: Agent, onChange: () => void): SignalFile | undefined {
    const { profile, pid, cwd, env = process.env } = agent;
    const file = signalPath(profile, { pid, env, home: env.HOME || os.homedir() });
    return file === undefined ? undefined : new SignalFile(agent, path.resolve(cwd, file), onChange);
  }

  private constructor(agent: Agent, file: string, onChange: () => void) {
    this.#agent = agent;
    this.#file = file;
    this.#onChange = onChange;
  }

  /** Reads the file now. */
  refresh(): void {
    // Failing to watch costs ten times as much as asking first.
    if (!this.#watcher && fs.existsSync(this.#file)) this.#watcher = this.#watch();
    this.#read();
  }

  /** The file appears only after the agent's start-up dialogs, and cannot be watched before. */
  pollIfUnwatched(): void {
    if (!this.#watcher && fs.existsSync(this.#file)) this.refresh();
  }

  close(): void {
    this.#watcher?.close();
    this.#watcher = undefined;
  }

  /** The file itself is watched, not its folder: there, one agent's write would wake the watchers of all. */
  #watch(): fs.FSWatcher | undefined {
    try {
      const watcher = fs.watch(this.#file, { persistent: false }, (event) => {
        const before = this.signal;
        // A file that was replaced or removed needs a new watch.
        if (event === "rename") this.close();
        this.refresh();
        if (this.signal?.state !== before?.state || this.signal?.reason !== before?.reason) this.#onChange();
      });
      return watcher.on("error", () => this.close());
    } catch {
      // There is no file yet, or no watch to be had. Each look still reads it.
      return undefined;
    }
  }

  #read(): void {
    const { profile, pid } = this.#agent;
    let next: Signal | undefined;
    try {
      const text =
        fs.statSync(this.#file, { throwIfNoEntry: false })?.isFile() && fs.readFileSync(this.#file, "utf8");
      // It is rewritten in place, so it is empty for a moment.
      if (text === "") return;
      next = text ? parseSignal(profile, text, pid) : undefined;
    } catch {
      // An unreadable file is no signal.
    }
    if (JSON.stringify(next) === JSON.stringify(this.signal)) return;
    if (next?.state !== this.signal?.state) this.changedAt = Date.now();
    this.signal = next;
  }
}
