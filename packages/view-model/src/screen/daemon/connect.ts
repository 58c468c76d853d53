/** Keeps a review screen up to date with the daemon, and carries out its effects there. */
import { errorCode } from "@cueloop/schema";
import type { ReviewFile, Scope } from "../../content/content.ts";
import { ContentLoader } from "../../content/loader.ts";
import { openDraft } from "../input/text-box.ts";
import type { Section } from "../layout/positions.ts";
import { relayout } from "../layout/relayout.ts";
import { refresher } from "../refresher.ts";
import { isMidEdit, type ReviewEffect } from "../state.ts";
import type { ScreenClient } from "./client.ts";
import { DraftSaver } from "./draft-saver.ts";
import {
  closeArrivedVerdict,
  type EffectContext,
  loadWholeFile,
  perform,
  type ReviewScreen,
} from "./effects.ts";
import { receive } from "./receive.ts";
import { SNAPSHOT_CALL_MS } from "./write.ts";

const RESUBSCRIBE_MS = 250;

export interface ReviewConnection {
  perform(effect: ReviewEffect): Promise<void>;
  /** Call this after every change of state. It saves the open text box, and takes a text that was held back. */
  observe(): void;
  /** Fetches the commented lines that lie outside the hunks of these sections, one file at a time. */
  fetchCommentedLines(sections: Section[]): void;
  /** Stops following the daemon. Throws, with the words, if a draft cannot be saved. */
  close(): Promise<void>;
}

/** `env` is the environment in which an agent's changes are read, and `texts` are those that the caller has already. */
export function loaderFor(
  client: ScreenClient,
  id: string,
  { env, texts }: { env?: Record<string, string>; texts?: ReadonlyMap<string, string> } = {},
): ContentLoader {
  return new ContentLoader(
    {
      thread: () => client.call("session.get", { id, view: "discussion" }),
      content: (which) => client.call("session.content", { id, ...which }),
      changes: (which) => client.call("agent.changes", { ...which, env }, { timeoutMs: SNAPSHOT_CALL_MS }),
    },
    texts,
  );
}

/** The caller has begun to watch the Thread, and has loaded the screen's first state with `loader`. */
export function connectReview(
  client: ScreenClient,
  loader: ContentLoader,
  screen: ReviewScreen,
): ReviewConnection {
  const { id } = screen.state.thread;
  const drafts = new DraftSaver(
    screen.state.thread.drafts,
    (draft) => screen.storeDraft?.(draft) ?? client.call("session.setDraft", { id, draft }),
  );
  /** True while the daemon has a newer text, which is held back until the person has finished typing or selecting. */
  let behind = false;
  let wantedScope: Scope | undefined;
  let left = false;
  const fail = (error: unknown) => screen.fail(error);

  async function catchUp(): Promise<void> {
    const scope = wantedScope;
    wantedScope = undefined;
    const thread = drafts.withUndone(await loader.thread());
    const { thread: shown, content } = screen.state;
    const isRevised = thread.contentId !== shown.contentId || thread.revision !== shown.revision;
    const isEdited = !content.isDiff && thread.workingCopyId !== shown.workingCopyId;
    behind = isRevised && isMidEdit(screen.state);
    if (behind) return;
    if (!isRevised && !isEdited && !scope) {
      if (JSON.stringify(thread) !== JSON.stringify(shown))
        screen.set((state) => relayout(state, { thread }));
      return;
    }
    const next = await loader.load({ scope: scope ?? content.scope, round: shown.revision });
    behind = next.thread.contentId !== shown.contentId && isMidEdit(screen.state);
    if (!behind) screen.set((state) => receive(state, { ...next, thread: drafts.withUndone(next.thread) }));
  }
  const refresh = refresher(() =>
    catchUp()
      .then(() => closeArrivedVerdict(context))
      .catch((error: unknown) => {
        if (errorCode(error) !== "not_found") throw error;
        behind = false;
        screen.set((state) => ({ ...state, connection: "deleted" }));
      }),
  );
  const refreshSoon = () => void refresh().catch(fail);

  const context: EffectContext = {
    client,
    screen,
    loader,
    drafts,
    unanswered: new Map(),
    refresh(scope) {
      wantedScope ??= scope;
      return refresh();
    },
  };

  const stops = [client.onDisconnect(() => screen.set((state) => ({ ...state, connection: "lost" })))];
  let retry: ReturnType<typeof setTimeout> | undefined;
  function onResume(): void {
    screen.set((state) => ({ ...state, connection: "connected" }));
    // The watch ended with the last connection. If this fails, the refresh meets the same error and handles it.
    void client.call("session.watch", { id }).then(refreshSoon, refreshSoon);
  }
  /** The client renews a subscription by itself, but not one that the daemon went down before confirming. */
  async function subscribe(): Promise<void> {
    if (left) return;
    try {
      const stop = await client.subscribe((event) => !left && event.sessionId === id && refreshSoon(), {
        live: ["waiters.changed"],
        onResume,
      });
      if (left) return stop();
      stops.push(stop);
      if (screen.state.connection === "lost") onResume();
      else refreshSoon();
    } catch (error) {
      if (screen.state.connection !== "lost") fail(error);
      else if (!left) retry = setTimeout(() => void subscribe(), RESUBSCRIBE_MS);
    }
  }
  void subscribe();

  const asked = new WeakSet<ReviewFile>();
  return {
    perform: (effect) => perform(effect, context),
    observe() {
      drafts.saveSoon(openDraft(screen.state));
      if (!behind || isMidEdit(screen.state)) return;
      behind = false;
      refreshSoon();
    },
    fetchCommentedLines(sections) {
      const file = sections.find(
        (section) => section.file && section.layout().lacksLines && !asked.has(section.file),
      )?.file;
      if (!file) return;
      asked.add(file);
      loadWholeFile(file.path, context).catch(fail);
    },
    async close() {
      clearTimeout(retry);
      left = true;
      for (const stop of stops) stop();
      await drafts.finish();
      // Without a connection there is no watch to end, and asking would start a daemon.
      if (screen.state.connection !== "lost") client.call("session.unwatch", { id }).catch(() => {});
    },
  };
}
