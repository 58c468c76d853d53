/** Saves the open text box to the daemon as the person types, so that neither leaving nor a crash loses it. */
import { CueloopError, type Draft, errorMessage, type ThreadDiscussion } from "@cueloop/schema";

/** A crash loses at most this much typing. */
const SAVE_EVERY_MS = 400;
/** How long leaving waits for a daemon that does not answer. */
const FINISH_WITHIN_MS = 3000;

export class DraftSaver {
  readonly #store: (draft: Draft) => Promise<unknown>;
  /** By draft key, these two hold the text that the daemon was last sent, and the drafts that it has not confirmed. */
  readonly #sent: Map<string, string>;
  readonly #unsaved = new Map<string, Draft>();
  /** By draft key, this holds the text of each comment that was undone, with its round. */
  readonly #undone = new Map<string, { draft: Draft; revision: number }>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(stored: Draft[], store: (draft: Draft) => Promise<unknown>) {
    this.#sent = new Map(stored.map(({ key, body }) => [key, body]));
    this.#store = store;
  }

  /** These words show as a draft until the round ends. The daemon gets them only if the person takes them up again. */
  keepUndone(draft: Draft, revision: number): void {
    this.#undone.set(draft.key, { draft, revision });
  }

  withUndone(thread: ThreadDiscussion): ThreadDiscussion {
    const undone = [...this.#undone.values()]
      .filter(({ revision }) => revision === thread.revision && thread.status === "pending")
      .map(({ draft }) => draft)
      .filter(({ key }) => !thread.drafts.some((stored) => stored.key === key));
    return undone.length > 0 ? { ...thread, drafts: [...thread.drafts, ...undone] } : thread;
  }

  saveSoon(draft: Draft | undefined): void {
    if (!draft || (this.#unsaved.get(draft.key)?.body ?? this.#sent.get(draft.key) ?? "") === draft.body)
      return;
    this.#unsaved.set(draft.key, draft);
    this.#timer ??= setTimeout(() => {
      // A draft that fails to save stays in `#unsaved`, and is tried again when the box closes.
      this.#saveAll().catch(() => {});
    }, SAVE_EVERY_MS);
  }

  async save(draft: Draft): Promise<void> {
    this.#undone.delete(draft.key);
    this.#unsaved.set(draft.key, draft);
    this.#sent.set(draft.key, draft.body);
    await this.#store(draft);
    if (this.#unsaved.get(draft.key) === draft) this.#unsaved.delete(draft.key);
  }

  /** Saves what is left. If that fails, the error holds the words, so that they can be copied. */
  async finish(): Promise<void> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const late = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error("The daemon did not answer.")), FINISH_WITHIN_MS);
    });
    try {
      await Promise.race([this.#saveAll(), late]);
    } catch (cause) {
      const words = [...this.#unsaved.values()].map(({ body }) => body).filter(Boolean);
      if (words.length === 0) return;
      const hint = `Here is what you wrote:\n\n${words.join("\n\n")}`;
      throw new CueloopError("draft_unsaved", `Your draft was not saved. ${errorMessage(cause)}`, {
        hint,
        cause,
      });
    } finally {
      clearTimeout(timer);
    }
  }

  #saveAll(): Promise<unknown> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return Promise.all([...this.#unsaved.values()].map((draft) => this.save(draft)));
  }
}
