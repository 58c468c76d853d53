import { setTimeout as sleep } from "node:timers/promises";
import { CueloopError, type SurfaceOutcome } from "@cueloop/schema";

/** How long to wait for another caller's opening, which as a rule takes about a second. */
const OTHER_OPENER_MS = 15_000;
const LOOK_EVERY_MS = 150;

type Maybe<T> = T | Promise<T>;

/** A HandleStore, or the daemon that holds one. */
export interface Handles<Handle> {
  get(threadId: string): Maybe<Handle | null>;
  set(threadId: string, handle: Handle): Maybe<unknown>;
  claim(threadId: string): Maybe<boolean>;
  release(threadId: string): Maybe<unknown>;
}

interface Terminal<Handle> {
  /** False only if the place is known to be closed. Where that cannot be told, it throws. */
  focus(handle: Handle): Promise<boolean>;
  /** Makes an empty place. */
  create(): Promise<Handle>;
  /** Starts the Thread's screen in it. */
  start(handle: Handle): Promise<void>;
  close(handle: Handle): Promise<unknown>;
}

/** Focuses the Thread's Surface, or opens one. Of any number of callers at once, one opens and the rest focus. */
export async function showOnce<Handle>(
  threadId: string,
  handles: Handles<Handle>,
  terminal: Terminal<Handle>,
): Promise<SurfaceOutcome> {
  async function focusKnown(): Promise<boolean> {
    const handle = await handles.get(threadId);
    return handle !== null && terminal.focus(handle);
  }

  const deadline = performance.now() + OTHER_OPENER_MS;
  for (;;) {
    if (await focusKnown()) return "focused";
    if (await handles.claim(threadId)) break;
    if (performance.now() > deadline) {
      throw new CueloopError("surface_failed", "Another command began to open it and has not finished.", {
        hint: "Its claim lapses within a minute.",
      });
    }
    await sleep(LOOK_EVERY_MS);
  }

  try {
    // Another caller may have opened the Surface between the first check and the claim.
    if (await focusKnown()) return "focused";
    await open(threadId, handles, terminal);
    return "opened";
  } finally {
    // A claim that cannot be released lapses.
    await Promise.allSettled([(async () => handles.release(threadId))()]);
  }
}

async function open<Handle>(threadId: string, handles: Handles<Handle>, terminal: Terminal<Handle>) {
  const handle = await terminal.create();
  try {
    // The handle is stored first, so that the next caller can find the screen even if this process dies.
    await handles.set(threadId, handle);
    await terminal.start(handle);
  } catch (error) {
    await Promise.allSettled([terminal.close(handle)]);
    throw error;
  }
}
