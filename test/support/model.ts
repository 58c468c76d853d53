/** What one client's Threads and Deliveries should be, kept in the plainest way, and random things to do to them. */
import assert from "node:assert/strict";
import type { Random } from "@cueloop/testkit";

const MAX_THREADS = 3;

export interface Operation {
  method: string;
  params: object;
  requestKey: string;
  /** The code that it must be refused with. */
  refusal?: string;
  /** The event that it must cause, once. */
  event?: string;
  apply(result): void;
}

export class Model {
  readonly #name: string;
  readonly #random: Random;
  #threads = [];
  #count = 0;

  constructor(name: string, random: Random) {
    this.#name = name;
    this.#random = random;
  }

  get #workspace() {
    return { repoRoot: "/repo", branch: this.#name };
  }

  next(): Operation {
    const requestKey = `${this.#name}-${this.#count++}`;
    const thread = this.#threads[this.#random(MAX_THREADS)];
    const choices = thread ? this.#choices(thread, requestKey) : [this.#create(requestKey)];
    return { requestKey, ...choices[this.#random(choices.length)] };
  }

  /** Fails unless the daemon that `call` reaches has just what the model has. */
  async check(call): Promise<void> {
    const filter = { workspace: this.#workspace };
    const listed = await call("session.list", { filter, view: "summary" });
    assert.deepEqual(
      Object.fromEntries(listed.map(({ id, status }) => [id, status])),
      Object.fromEntries(this.#threads.map(({ id, outcome }) => [id, outcome ? "resolved" : "pending"])),
    );
    for (const { id, texts, comments, outcome, verdicts, bindingId, owed } of this.#threads) {
      const found = await call("session.get", { id });
      const pending = bindingId ? await call("delivery.pending", { bindingId }) : [];
      assert.deepEqual(
        {
          texts: found.revisions.map(({ content }) => content),
          comments: found.annotations.map((annotation) => annotation.id),
          outcome: found.message?.outcome,
          verdicts: found.history.entries.filter(({ type }) => type === "message").length,
          owed: pending.map(({ message }) => message.id),
        },
        { texts, comments, outcome, verdicts: verdicts.length, owed },
      );
    }
  }

  #create(word: string) {
    const content = `# ${word}\n\nDo it.\n`;
    return {
      method: "session.create",
      params: { workspace: this.#workspace, artifact: { type: "plan", content }, view: "summary" },
      event: "session.created",
      apply: ({ id }) =>
        this.#threads.push({ id, texts: [content], comments: [], verdicts: [], heard: [], owed: [] }),
    };
  }

  #choices(thread, word: string) {
    const on = (verb, params, apply, more = {}) => ({
      method: `session.${verb}`,
      params: { id: thread.id, view: "summary", ...params },
      apply,
      ...more,
    });
    const ifPending = { refusal: thread.outcome && "resolved" };
    const content = `# ${word}\n\nDo it.\n`;
    const outcome = this.#random(2) === 0 ? "approved" : "changes_requested";
    const annotation = { id: word, body: word, anchor: { quote: "Do it" } };
    const [messageId] = thread.owed.length > 0 ? thread.owed : thread.verdicts.slice(-1);

    const comment = on("comment", { annotation }, () => thread.comments.push(word), ifPending);
    const uncomment = on(
      "removeAnnotation",
      { annotationId: thread.comments[0] ?? "none" },
      () => thread.comments.shift(),
      ifPending,
    );
    const judge = on(
      "sendMessage",
      { outcome },
      ({ message }) => {
        thread.outcome = outcome;
        thread.verdicts.push(message.id);
        if (thread.bindingId) thread.owed.push(message.id);
      },
      { ...ifPending, event: "message.sent" },
    );
    const revise = on(
      "submitRevision",
      { content },
      () => {
        thread.texts.push(content);
        thread.outcome = undefined;
      },
      { event: "session.revised" },
    );
    const acknowledge = on("acknowledge", { messageId }, () => {
      thread.heard.push(messageId);
      thread.owed = thread.owed.filter((id) => id !== messageId);
    });
    const bind = {
      method: "harness.bind",
      params: { threadId: thread.id, harness: "pi", harnessSessionId: this.#name },
      apply({ id }) {
        const verdict = thread.outcome && thread.verdicts.at(-1);
        if (!thread.bindingId && verdict && !thread.heard.includes(verdict)) thread.owed.push(verdict);
        assert.equal(id, (thread.bindingId ??= id));
      },
    };
    const remove = on("delete", {}, () => (this.#threads = this.#threads.filter((each) => each !== thread)));
    const usual = thread.outcome ? [revise, revise] : [comment, comment, comment, judge];
    return [...usual, ...usual, comment, uncomment, judge, revise, bind, bind, remove].concat(
      messageId ? [acknowledge, acknowledge] : [],
    );
  }
}

/** Brings the model up to date with the answer to an operation, or fails if that is not the one it foresaw. */
export async function settle(operation: Operation, answer: Promise<unknown>): Promise<void> {
  if (operation.refusal) await assert.rejects(answer, { code: operation.refusal });
  else operation.apply(await answer);
}
