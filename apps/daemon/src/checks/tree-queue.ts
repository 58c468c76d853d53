/** Runs one job at a time in each work tree, since two test runs there would share ports and build folders. */
import { availableParallelism } from "node:os";

/** A test run uses several cores by itself. Two may always run, so that one which hangs does not stop every tree. */
const MAX_TREES = Math.max(2, availableParallelism() >> 2);

export class TreeQueue {
  readonly #busy = new Set<string>();
  readonly #waiting: { root: string; start(): void }[] = [];

  async run(root: string, job: () => Promise<void>): Promise<void> {
    await new Promise<void>((start) => {
      this.#waiting.push({ root, start });
      // The change that asked for the job has to finish first.
      setImmediate(() => this.#startNext());
    });
    try {
      await job();
    } finally {
      this.#busy.delete(root);
      this.#startNext();
    }
  }

  #startNext(): void {
    const next = this.#waiting.find(({ root }) => !this.#busy.has(root));
    if (!next || this.#busy.size >= MAX_TREES) return;
    this.#waiting.splice(this.#waiting.indexOf(next), 1);
    this.#busy.add(next.root);
    next.start();
    this.#startNext();
  }
}
