import * as v from "valibot";
import { type Content, readEntries, writeEntries } from "./handle-file.ts";

/** Far longer than any opening takes, so a claim of this age belongs to an opener that died. */
const CLAIM_MS = 60_000;

const ClaimedSchema = v.object({ opening: v.literal(true) });

/**
 * A handle for each Thread id, and a claim that lets one caller at a time open a Surface. The file is the only
 * copy, so a change that cannot be saved has not happened. It takes no lock: one process should do the writing.
 */
export class HandleStore<Handle extends object> {
  readonly #file: string;
  readonly #schema: v.GenericSchema<unknown, Handle>;
  /** When each claim that is held began. The file says only that there is one. */
  readonly #claimedAt = new Map<string, number>();

  constructor(file: string, schema: v.GenericSchema<unknown, Handle>) {
    this.#file = file;
    this.#schema = schema;
  }

  /** An entry of the wrong shape counts as absent. */
  get(threadId: string): Handle | null {
    return this.#handleOf(this.#read().get(threadId));
  }

  /** A claim that is held stays held. */
  set(threadId: string, handle: Handle): void {
    const entries = this.#read();
    this.#write(entries, threadId, v.parse(this.#schema, handle), this.#isClaimed(threadId));
  }

  /** Drops the handle and the claim of each. */
  delete(threadIds: string | readonly string[]): void {
    const entries = this.#read();
    const dropped = [threadIds].flat().filter((threadId) => entries.delete(threadId));
    if (dropped.length > 0) writeEntries(this.#file, entries);
    for (const threadId of dropped) this.#claimedAt.delete(threadId);
  }

  /** The Threads that have a handle or a claim. */
  threadIds(): string[] {
    return [...this.#read().keys()];
  }

  /** False while another claim is held. A claim lapses after a minute. */
  claim(threadId: string): boolean {
    const entries = this.#read();
    if (this.#isClaimed(threadId)) return false;
    this.#write(entries, threadId, this.#handleOf(entries.get(threadId)), true);
    this.#claimedAt.set(threadId, Date.now());
    return true;
  }

  /** Drops the claim and keeps the handle. */
  release(threadId: string): void {
    const entries = this.#read();
    const entry = entries.get(threadId);
    if (v.is(ClaimedSchema, entry)) this.#write(entries, threadId, this.#handleOf(entry), false);
    this.#claimedAt.delete(threadId);
  }

  /**
   * An earlier process's claim with no handle may still be opening something, so it is held, and is no younger
   * than the file. One with a handle has done its work.
   */
  #read(): Content["entries"] {
    const { entries, modifiedAt } = readEntries(this.#file);
    for (const threadId of this.#claimedAt.keys()) {
      if (!v.is(ClaimedSchema, entries.get(threadId))) this.#claimedAt.delete(threadId);
    }
    for (const [threadId, entry] of entries) {
      if (v.is(ClaimedSchema, entry) && !this.#claimedAt.has(threadId) && !this.#handleOf(entry)) {
        this.#claimedAt.set(threadId, modifiedAt);
      }
    }
    return entries;
  }

  #write(entries: Content["entries"], threadId: string, handle: Handle | null, claimed: boolean): void {
    if (handle || claimed) entries.set(threadId, { ...handle, ...(claimed && { opening: true }) });
    else entries.delete(threadId);
    writeEntries(this.#file, entries);
  }

  #isClaimed(threadId: string): boolean {
    // A clock that was set back must not hold a claim for longer.
    return Math.abs(Date.now() - (this.#claimedAt.get(threadId) ?? -Infinity)) < CLAIM_MS;
  }

  #handleOf(entry: unknown): Handle | null {
    const parsed = v.safeParse(this.#schema, entry);
    return parsed.success ? parsed.output : null;
  }
}
