/** Connects the review screen to the daemon. */
import type { DaemonClient } from "@cueloop/client";
import { type Draft, errorCode, type NewAnnotation } from "@cueloop/schema";
import { refresher } from "../refresher.ts";
import { type Exit, Screen } from "../screen.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { DraftKeeper } from "./draft-keeper.ts";
import { openReviewState, withRevision, withThread } from "./receive.ts";
import { isOccupied, type Purpose, type ReviewState } from "./state.ts";
import { openDraft, type ReviewEffect, stopWriting, update } from "./update.ts";
import { view } from "./view.ts";
import { reveal } from "./viewport.ts";

/** The Thread, with the very text that it refers to. */
export async function fetchReview(client: DaemonClient, id: string) {
  for (;;) {
    const [thread, { contentId, content }] = await Promise.all([
      client.call("session.get", { id, view: "discussion" }),
      client.call("session.content", { id }),
    ]);
    if (thread.contentId === contentId) return { thread, content };
  }
}

export async function runReview(
  client: DaemonClient,
  terminal: Terminal,
  { thread: opened, content }: Awaited<ReturnType<typeof fetchReview>>,
): Promise<Exit> {
  const { id } = opened;
  const drafts = new DraftKeeper(opened.drafts, (draft) => client.call("session.setDraft", { id, draft }));
  /** The text has changed, and the screen is holding the old one until the person has finished with it. */
  let behind = false;

  const refresh = refresher(async () => {
    try {
      const thread = await client.call("session.get", { id, view: "discussion" });
      behind = thread.contentId !== screen.state.thread.contentId;
      if (!behind) screen.set((state) => withThread(state, thread));
      if (!behind || isOccupied(screen.state)) return;
      const next = await fetchReview(client, id);
      behind = isOccupied(screen.state);
      if (!behind) screen.set((state) => withRevision(state, next.thread, next.content));
    } catch (error) {
      if (errorCode(error) !== "not_found") throw error;
      behind = false;
      screen.set((state) => ({ ...state, link: "deleted" }));
    }
  });
  const refreshSoon = () => void refresh().catch((error: unknown) => screen.fail(error));

  function annotationFor(purpose: Purpose, body: string): NewAnnotation {
    const fresh = { id: `a_${crypto.randomUUID().slice(-12)}`, kind: "comment", body };
    if (purpose.type === "comment") return { ...fresh, location: purpose.location };
    const target = screen.state.thread.annotations.find(
      (annotation) => "id" in purpose && annotation.id === purpose.id,
    );
    // Someone deleted it meanwhile. The words still count, as a comment on the whole review.
    if (!target) return { ...fresh, anchor: { quote: "", prefix: "", suffix: "" } };
    return purpose.type === "edit"
      ? { ...target, body, resolution: undefined }
      : { ...fresh, replyTo: target.id };
  }

  /** For words that have been used. The box closes first, since an open one would save them again. */
  async function dropDraft({ key }: Draft): Promise<void> {
    screen.set(stopWriting);
    await drafts.save({ key, body: "" });
  }

  async function change(effect: Exclude<ReviewEffect, { type: "quit" }>): Promise<void> {
    const { contentId } = screen.state.thread;
    switch (effect.type) {
      case "save": {
        const annotation = annotationFor(effect.purpose, effect.draft.body);
        await client.call("session.annotate", { id, annotation, contentId, view: "summary" });
        return dropDraft(effect.draft);
      }
      case "send":
        await client.call("session.sendMessage", {
          id,
          outcome: effect.outcome,
          summary: effect.draft.body,
          contentId,
          view: "summary",
        });
        return dropDraft(effect.draft);
      case "keep-draft":
        // With its Thread deleted a draft has nowhere to go, and the keeper hands it back on the way out.
        if (screen.state.link !== "deleted") await drafts.save(effect.draft);
        return screen.set(stopWriting);
      case "remove": {
        await client.call("session.removeAnnotation", {
          id,
          annotationId: effect.annotation.id,
          view: "summary",
        });
        const notice = { text: "Deleted. Press u to undo.", style: "accent" } as const;
        return screen.set((state) => ({ ...state, removed: [...state.removed, effect.annotation], notice }));
      }
      case "restore": {
        const { annotation } = effect;
        const placed = annotation.orphan ? { ...annotation, location: undefined } : annotation;
        await client.call("session.annotate", { id, annotation: placed, view: "summary" });
        return screen.set((state) => ({ ...state, removed: state.removed.slice(0, -1) }));
      }
    }
  }

  const screen: Screen<ReviewState, ReviewEffect> = new Screen(
    terminal,
    openReviewState(opened, content, terminal.size()),
    {
      update,
      view,
      resize: (state, size) =>
        reveal({ ...state, size }, state.mode.type === "writing" ? state.mode.item : state.cursor),
      async perform(effect) {
        if (effect.type === "quit") return screen.exit();
        await change(effect);
        await refresh();
        if (effect.type === "save" && effect.purpose.type === "comment" && effect.purpose.location.line)
          screen.set(reveal);
      },
      observe(state) {
        drafts.saveSoon(openDraft(state));
        if (!behind || isOccupied(state)) return;
        behind = false;
        refreshSoon();
      },
    },
  );

  const stops = [client.onDisconnect(() => screen.set((state) => ({ ...state, link: "lost" })))];
  const subscribed = client
    .subscribe((event) => event.sessionId === id && refreshSoon(), {
      live: ["waiters.changed"],
      onResume() {
        screen.set((state) => ({ ...state, link: "connected" }));
        refreshSoon();
      },
    })
    .then((stop) => stops.push(stop));
  subscribed.then(refreshSoon, (error: unknown) => screen.fail(error));

  const exit = await screen.exited;
  for (const stop of stops) stop();
  await drafts.finish();
  return exit;
}
