/** Holds a Thread's drafts in this browser until the daemon has confirmed them. */
import type { Draft } from "@cueloop/schema";
import type { Signal } from "@preact/signals";
import * as v from "valibot";
import { daemon } from "../connection/index.ts";
import { draftOf } from "../ui/drafts.ts";

const BodiesSchema = v.fallback(v.pipe(v.string(), v.parseJson(), v.record(v.string(), v.string())), {});

export class LocalDrafts {
  readonly #threadId: string;
  /** Each draft's text by its key, as JSON. */
  readonly #stored: Signal<string>;

  constructor(threadId: string) {
    this.#threadId = threadId;
    this.#stored = draftOf(`review ${threadId}`);
  }

  /** An empty one stands for a draft that the person has cleared. */
  list(): Draft[] {
    return Object.entries(v.parse(BodiesSchema, this.#stored.value)).map(([key, body]) => ({ key, body }));
  }

  bodyOf(key: string): string | undefined {
    return this.list().find((draft) => draft.key === key)?.body;
  }

  keep(draft: Draft): void {
    this.#store([...this.list(), draft]);
  }

  forget(key: string): void {
    this.#store(this.list().filter((draft) => draft.key !== key));
  }

  /** Gives the daemon a draft. It stays here if that fails, or if more has been typed meanwhile. */
  async send(draft: Draft): Promise<void> {
    this.keep(draft);
    await daemon.call("session.setDraft", { id: this.#threadId, draft });
    if (this.bodyOf(draft.key) === draft.body) this.forget(draft.key);
  }

  async sendAll(): Promise<void> {
    await Promise.allSettled(this.list().map((draft) => this.send(draft)));
  }

  #store(drafts: Draft[]): void {
    this.#stored.value =
      drafts.length > 0 ? JSON.stringify(Object.fromEntries(drafts.map(({ key, body }) => [key, body]))) : "";
  }
}
