/** Runs a check on a work tree, and lets its result stand only if the tree was the Thread's text from start to end. */
import { watchWorkTree } from "@cueloop/git";
import { pathsChangedBetween, readTreeState, type TreeState, withoutRepository } from "@cueloop/git/internal";
import { currentRevision, type ThreadRecord } from "@cueloop/review/internal";
import { printableLine } from "@cueloop/schema";
import { LRUCache } from "lru-cache";
import type { Capturer } from "../sources/capturer.ts";
import { redact } from "../sources/environment.ts";
import type { LiveDiffs } from "../sources/live-diffs.ts";
import { checkableSourceOf, kindOf, liveSourceOf } from "../sources/table.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import type { Check } from "./check-list.ts";
import { type CommandResult, runCommand } from "./run-command.ts";

const MAX_NAMED_PATHS = 3;
const MAX_SHARED_RESULTS = 50;
/** The output is stored and may go to a model, so the values of these variables are taken out of it. */
const SECRET_NAME = /token|secret|passw|credential|_key$|^api_?key/i;

const AFTER_RESTART =
  "The daemon has restarted since the review was opened, so it ran without most of the opener's variables.";

/** A work tree as it was when it held the text of `thread`. */
export interface PinnedTree {
  thread: ThreadRecord;
  state: TreeState;
}

interface Parts {
  threads: ThreadService;
  capturer: Capturer;
  liveDiffs: LiveDiffs;
}

export class TreeRunner {
  readonly #parts: Parts;
  readonly #recent = new LRUCache<string, { result: CommandResult; endedAt: number }>({
    max: MAX_SHARED_RESULTS,
  });

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Brings a live diff up to date. Resolves to undefined when the files on disk are not what the Thread shows. */
  async pin(id: string, signal: AbortSignal): Promise<PinnedTree | undefined> {
    const { threads, liveDiffs } = this.#parts;
    const before = threads.get(id);
    const pinned = await this.#pinText(before, signal);
    if (pinned) return pinned;
    if (liveSourceOf(threads.get(id))) await liveDiffs.refresh(id, "check");
    const thread = threads.get(id);
    const isNewText = currentRevision(thread).contentId !== currentRevision(before).contentId;
    return isNewText ? this.#pinText(thread, signal) : undefined;
  }

  /** A run for another Thread is used if it had the same command and files, and ended after `askedAt`. */
  async run(check: Check, tree: PinnedTree, askedAt: number, signal: AbortSignal): Promise<CommandResult> {
    const { thread, state } = tree;
    const { repoRoot: cwd } = thread.workspace;
    const { env = process.env, isRestored } = this.#parts.capturer.environmentOf(thread);
    const key = JSON.stringify([
      cwd,
      check.command,
      check.timeoutMs,
      env.PATH,
      state.baseId,
      [...state.files],
    ]);
    const shared = this.#recent.get(key);
    if (shared && shared.endedAt >= askedAt) return shared.result;

    const changes = await this.#followChanges(tree, signal);
    // A hook's variables would point a test's own git commands at the person's repository.
    const ran = await runCommand(check.command, {
      cwd,
      env: { ...withoutRepository(env), PWD: cwd },
      timeoutMs: check.timeoutMs,
      signal,
    });
    const changed = await changes.finish();
    const result = { ...ran, output: withoutSecrets(ran.output, env, cwd) };
    if (changed.length > 0) return { ...result, status: "out-of-date", detail: describeChanges(changed) };
    if (isRestored && result.status !== "passed")
      result.detail = [result.detail, AFTER_RESTART].filter(Boolean).join(" ");
    signal.throwIfAborted();
    this.#recent.set(key, { result, endedAt: performance.now() });
    return result;
  }

  /**
   * Also looks while the command runs, to notice an edit that is taken back before the end. A file that the command
   * makes and removes again is no change.
   */
  async #followChanges({ thread, state }: PinnedTree, signal: AbortSignal) {
    const { repoRoot } = thread.workspace;
    const changed = new Set<string>();
    const read = () => this.#stateOf(thread, state.baseId, signal);
    let isDue = false;
    let looking = Promise.resolve();
    async function look(): Promise<void> {
      isDue = false;
      const now = await read();
      for (const path of pathsChangedBetween(state, now))
        if (state.files.has(path) || !now.added.has(path)) changed.add(path);
    }
    function onChange(): void {
      if (isDue || changed.size > 0) return;
      isDue = true;
      // A look can fail while files come and go. The one at the end decides then.
      looking = looking.then(look).catch(() => {});
    }
    const watch = watchWorkTree(repoRoot, onChange, { env: this.#parts.capturer.environmentOf(thread).env });
    await watch.ready.catch(() => {});
    return {
      async finish(): Promise<string[]> {
        watch.close();
        await looking;
        return [...new Set([...changed, ...pathsChangedBetween(state, await read())])];
      },
    };
  }

  async #pinText(thread: ThreadRecord, signal: AbortSignal): Promise<PinnedTree | undefined> {
    // The state is read first, so that any change during the comparison counts as a change during the run.
    const state = await this.#stateOf(thread, undefined, signal);
    return (await this.#isInWorkTree(thread, signal)) ? { thread, state } : undefined;
  }

  #stateOf(thread: ThreadRecord, baseId: string | undefined, signal: AbortSignal): Promise<TreeState> {
    const { repoRoot } = thread.workspace;
    return this.#parts.capturer.runFor(thread, (context) => readTreeState(repoRoot, baseId, context), signal);
  }

  async #isInWorkTree(thread: ThreadRecord, signal: AbortSignal): Promise<boolean> {
    const source = checkableSourceOf(thread);
    if (!source) return false;
    return this.#parts.capturer.runFor(
      thread,
      async (context) => (await kindOf(source).isInWorkTree?.(source, context)) ?? false,
      signal,
    );
  }
}

function withoutSecrets(output: string, env: NodeJS.ProcessEnv, cwd: string): string {
  const secrets = Object.entries(env).flatMap(([name, value]) =>
    value && SECRET_NAME.test(name) ? [[name, value] as const] : [],
  );
  return redact(output, Object.fromEntries(secrets), cwd);
}

function describeChanges(paths: string[]): string {
  const more = paths.length > MAX_NAMED_PATHS ? ` and ${paths.length - MAX_NAMED_PATHS} more` : "";
  const named = paths.slice(0, MAX_NAMED_PATHS).map(printableLine).join(", ") + more;
  return `The work tree changed while the checks ran: ${named}. If a check writes build output, have git ignore that.`;
}
