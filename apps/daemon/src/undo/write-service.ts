/** Shows or carries out one write to a work tree, and does what follows from it: marking the Thread, and telling the agent. */
import path from "node:path";
import type { WriteResult } from "@cueloop/protocol/internal";
import * as review from "@cueloop/review/internal";
import { CueloopError, errorCode, errorMessage } from "@cueloop/schema";
import type { Records, Store } from "@cueloop/store";
import * as v from "valibot";
import type { AgentRegistry } from "../agents/registry.ts";
import type { ChangeService } from "../changes/change-service.ts";
import type { TrackedTree } from "../changes/tracked-tree.ts";
import type { Route } from "../deliveries/routes/route.ts";
import { RECORD_FORMATS } from "../formats.ts";
import type { Call } from "../handler.ts";
import type { Log } from "../log.ts";
import type { LiveDiffs } from "../sources/live-diffs.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import { assertCalledByPerson, assertNoGitOperation, assertNotInTurn } from "./guards.ts";
import { notesAsPrompt, noteText } from "./note-text.ts";
import type { AgentNotes, Note } from "./notes.ts";
import { tellAgent } from "./tell.ts";
import { planIdOf, showPlan, type WritePlan, WritePlanSchema } from "./write-plan.ts";
import { realTreeDisk } from "./writer/tree-disk.ts";
import { TreeWriter } from "./writer/tree-writer.ts";

const RECORD = "recent";
/** A retry comes within seconds. */
const MAX_REMEMBERED = 10;

const WriteSchema = v.object({
  root: v.string(),
  plan: WritePlanSchema,
  agentId: v.optional(v.string()),
  requestKey: v.optional(v.string()),
  told: v.boolean(),
});
type Write = v.InferOutput<typeof WriteSchema>;

const RecentWritesSchema = v.array(v.object({ ...WriteSchema.entries, writeId: v.string() }));

export interface WriteParts {
  store: Store;
  threads: ThreadService;
  agents: AgentRegistry;
  changes: ChangeService;
  notes: AgentNotes;
  liveDiffs: LiveDiffs;
  routes: Route[];
  home: string;
  log: Log;
}

interface WriteOptions {
  dryRun?: boolean;
  expect?: string;
  tell?: boolean;
}

export interface WriteTarget {
  tree: TrackedTree;
  /** The agent whose work is changed. */
  agentId: string | undefined;
  plan(): Promise<WritePlan>;
}

export class WriteService {
  readonly #parts: WriteParts;
  readonly #writer: TreeWriter<Write>;
  readonly #recent: Records<v.InferOutput<typeof RecentWritesSchema>>;
  /** By request key, so that a retry shares the answer of an attempt that is still running. */
  readonly #running = new Map<string, Promise<WriteResult>>();

  /** Settles the writes that an earlier daemon left unfinished. */
  constructor(parts: WriteParts) {
    const { store, changes, home, log } = parts;
    this.#parts = parts;
    this.#recent = store.records("write-requests", {
      format: RECORD_FORMATS["write-requests"],
      schema: RecentWritesSchema,
    });
    this.#writer = new TreeWriter({
      store,
      disk: realTreeDisk,
      rescueFolder: path.join(home, "rescued"),
      log,
      detailsSchema: WriteSchema,
      isRecorded: (root, id) => changes.hasWrite(root, id),
      onRecorded: (id, write) => this.#onRecorded(id, write),
    });
    changes.beforeSnapshot = (root) => this.#writer.settle(root);
    this.#writer.settleAll();
  }

  async run(options: WriteOptions, call: Call, findTarget: () => Promise<WriteTarget>): Promise<WriteResult> {
    const { requestKey } = call;
    if (requestKey === undefined || options.dryRun) return this.#run(options, call, findTarget);
    const running = this.#running.get(requestKey);
    if (running) return running;
    this.#writer.settleAll();
    const earlier = this.#recent.get(RECORD)?.find((write) => write.requestKey === requestKey);
    if (earlier) {
      const shown = await showPlan(earlier.plan, await this.#parts.changes.treeAt(earlier.root));
      return { ...shown, isWritten: true, told: earlier.told };
    }
    const result = this.#run(options, call, findTarget).finally(() => this.#running.delete(requestKey));
    this.#running.set(requestKey, result);
    return result;
  }

  async #run(
    { dryRun, expect, tell }: WriteOptions,
    call: Call,
    findTarget: () => Promise<WriteTarget>,
  ): Promise<WriteResult> {
    const { agents } = this.#parts;
    const target = await findTarget();
    const { tree, agentId } = target;
    if (!dryRun) await assertCalledByPerson(call.caller, agents);
    const assertFree = () => {
      assertNotInTurn(agentId, agents);
      assertNoGitOperation(tree);
    };
    assertFree();

    const { shown, write, id } = await tree.withCurrent(async () => {
      this.#writer.settle(tree.root);
      const plan = await target.plan();
      if (expect !== undefined && expect !== planIdOf(plan)) {
        throw new CueloopError(
          "conflict",
          "The files have changed since you were shown this, so nothing was written.",
          {
            hint: "Run it again, to see what it would change now.",
          },
        );
      }
      const { root } = tree;
      const { files, reverts, action } = plan;
      const contents = await tree.snapshots.read(files.flatMap(({ after }) => after?.id ?? []));
      const write = { root, plan, agentId, requestKey: call.requestKey, told: false };
      const shown = await showPlan(plan, tree);
      if (dryRun) {
        this.#writer.check({ root, files, contents });
        return { shown, write };
      }

      // The agent may have been given a prompt while the plan was made.
      assertFree();
      const subject =
        "turn" in action
          ? { kind: action.kind, turn: action.turn.n }
          : { kind: "apply" as const, threadId: action.threadId };
      const record = (id: string) => tree.recordWrite({ ...subject, id, agentId, files, reverts });
      return { shown, write, id: this.#writer.write({ root, files, contents, details: write, record }) };
    });
    if (id === undefined) return { ...shown, isWritten: false, told: false };

    await this.#refreshThread(write.plan);
    const hold = tell ? await this.#tell(id, write) : undefined;
    return { ...shown, isWritten: true, told: tell === true && !hold, hold };
  }

  #onRecorded(writeId: string, write: Write): void {
    const { threads, notes, log } = this.#parts;
    const { root, plan } = write;
    const { action, files } = plan;
    try {
      if (action.kind === "apply" && threads.find(action.threadId)) {
        const apply = { writeId, root, files, parts: action.parts };
        threads.amend(action.threadId, (record, context) => review.noteApply(record, apply, context));
      } else if (action.kind === "unapply" && threads.find(action.threadId)) {
        threads.amend(action.threadId, (record, context) =>
          review.noteApplyTakenBack(record, action.applyId, context),
        );
      }
    } catch (error) {
      // A Thread that is damaged will stay so, and must not keep the write unfinished.
      if (errorCode(error) !== "damaged") throw error;
      log(`cannot note the write ${writeId} in its review: ${errorMessage(error)}`);
    }
    const isRemembered = this.#recent.get(RECORD)?.some(({ writeId: id }) => id === writeId);
    if (isRemembered) return;
    if (files.length > 0) notes.add(noteOf(writeId, write));
    this.#remember(writeId, write);
  }

  #remember(writeId: string, write: Write): void {
    const others = (this.#recent.get(RECORD) ?? []).filter((each) => each.writeId !== writeId);
    this.#recent.put(RECORD, [...others, { ...write, writeId }].slice(-MAX_REMEMBERED));
  }

  /** Brings a diff that follows its work tree up to date, so that the caller's next read shows the write. */
  async #refreshThread({ action }: WritePlan): Promise<void> {
    if (!("threadId" in action)) return;
    const { threads, liveDiffs, log } = this.#parts;
    try {
      await liveDiffs.refresh(action.threadId, "request");
      if (action.kind === "unapply")
        threads.amend(action.threadId, (record, context) =>
          review.rejectAgain(record, action.parts, context),
        );
    } catch (error) {
      log(`cannot bring ${action.threadId} up to date after a write: ${errorMessage(error)}`);
    }
  }

  /** The files are written by now, so a failure here is the reason why the agent was not told, and no error. */
  async #tell(writeId: string, write: Write): Promise<WriteResult["hold"]> {
    const { notes, log } = this.#parts;
    const own = noteOf(writeId, write);
    const waiting = notes.waitingFor(own);
    // The person asked for the agent to be told, also where this write has only cancelled a note.
    const told = waiting.some((note) => note.writeId === writeId) ? waiting : [...waiting, own];
    const id = `note_${writeId}`;
    const text = notesAsPrompt(
      told.map((note) => note.text),
      id,
    );
    const hold = await tellAgent(write.agentId, { id, text }, this.#parts).catch((error: unknown) => ({
      reason: "unreachable",
      detail: errorMessage(error),
    }));
    if (hold) return hold;
    try {
      notes.remove(told);
      this.#remember(writeId, { ...write, told: true });
    } catch (error) {
      log(`cannot store that the agent was told of the write ${writeId}: ${errorMessage(error)}`);
    }
    return undefined;
  }
}

function noteOf(writeId: string, { plan: { action, files }, agentId }: Write): Note {
  const note = {
    writeId,
    agentId,
    text: noteText(
      action,
      files.map((file) => file.path),
    ),
  };
  if ("turn" in action)
    return { ...note, subject: `${agentId} ${action.turn.n}`, isTakingBack: action.kind === "redo" };
  const isTakingBack = action.kind === "unapply";
  return {
    ...note,
    threadId: action.threadId,
    subject: isTakingBack ? action.applyId : writeId,
    isTakingBack,
  };
}
