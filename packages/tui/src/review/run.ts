/** Connects the review screen to the daemon. */
import type { DaemonClient } from "@cueloop/client";
import { loadSettings } from "@cueloop/config/settings";
import { errorCode } from "@cueloop/schema";
import { refresher } from "../refresher.ts";
import { type Exit, Screen } from "../screen.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { span } from "../text/row.ts";
import { DraftKeeper } from "./draft-keeper.ts";
import { loadWholeFile, perform, type Parts } from "./effects.ts";
import { layoutOf } from "./layout.ts";
import { Loader } from "./loader.ts";
import { lookAhead } from "./look-ahead.ts";
import type { MaterialFile, Scope } from "./material/material.ts";
import { openReviewState, receive } from "./receive.ts";
import { reshape } from "./reshape.ts";
import { sectionAt } from "./sheet.ts";
import { isOccupied, type ReviewEffect, type ReviewState } from "./state.ts";
import { update } from "./update.ts";
import { view } from "./view.ts";
import { visibleRows } from "./viewport.ts";
import { openDraft } from "./write.ts";

/** Laying out a longer text can take seconds, in which nothing else is drawn. */
const SLOW_TO_OPEN_CHARS = 200_000;
const RESUBSCRIBE_MS = 250;

/** All that the first paint needs. The settings are the person's, under those of the Thread's repository. */
export async function fetchReview(
  client: DaemonClient,
  id: string,
  env = process.env,
  texts?: ReadonlyMap<string, string>,
) {
  const loader = new Loader(client, id, texts);
  const loaded = await loader.load();
  const { settings, warnings } = loadSettings({ env, cwd: loaded.thread.workspace.repoRoot });
  const editor = settings.ui.editor ?? (env.VISUAL || env.EDITOR || "vi");
  return { loader, loaded, settings, warnings, editor };
}

export async function runReview(
  client: DaemonClient,
  terminal: Terminal,
  { loader, loaded, editor, ...settings }: Awaited<ReturnType<typeof fetchReview>>,
): Promise<Exit> {
  const { id } = loaded.thread;
  const drafts = new DraftKeeper(loaded.thread.drafts, (draft) =>
    client.call("session.setDraft", { id, draft }),
  );
  /** The text has changed, and the screen is holding the old one until the person has finished with it. */
  let behind = false;
  let wantedScope: Scope | undefined;
  let left = false;
  const fail = (error: unknown) => screen.fail(error);

  async function catchUp(): Promise<void> {
    const scope = wantedScope;
    wantedScope = undefined;
    const thread = drafts.withUndone(await loader.thread());
    const { thread: shown, material } = screen.state;
    const isRevised = thread.contentId !== shown.contentId || thread.revision !== shown.revision;
    const isEdited = !material.isDiff && thread.workingCopyId !== shown.workingCopyId;
    behind = isRevised && isOccupied(screen.state);
    if (behind) return;
    if (!isRevised && !isEdited && !scope) {
      if (JSON.stringify(thread) !== JSON.stringify(shown)) screen.set((state) => reshape(state, { thread }));
      return;
    }
    const next = await loader.load({ scope: scope ?? material.scope, round: shown.revision });
    behind = next.thread.contentId !== shown.contentId && isOccupied(screen.state);
    if (!behind) screen.set((state) => receive(state, { ...next, thread: drafts.withUndone(next.thread) }));
  }
  const refresh = refresher(() =>
    catchUp().catch((error: unknown) => {
      if (errorCode(error) !== "not_found") throw error;
      behind = false;
      screen.set((state) => ({ ...state, link: "deleted" }));
    }),
  );
  const refreshSoon = () => void refresh().catch(fail);

  const asked = new WeakSet<MaterialFile>();
  const workAhead = lookAhead({
    state: () => (left ? undefined : screen.state),
    repaint: () => screen.set((state) => state),
    hasColour: terminal.hasColour,
  });
  /** What can wait until the screen has been painted: syntax colour, and the lines of comments outside the hunks. */
  function fillIn(): void {
    if (left) return;
    const { state } = screen;
    workAhead().catch(fail);
    for (const { spot } of state.thread.annotations.length > 0 ? visibleRows(state, layoutOf(state)) : []) {
      const section = sectionAt(state.sheet, spot);
      if (!section.file || !section.laid().lacksLines || asked.has(section.file)) continue;
      asked.add(section.file);
      loadWholeFile(section.file.path, parts).catch(fail);
      return;
    }
  }

  if (loader.workingText(loaded.thread).length > SLOW_TO_OPEN_CHARS)
    terminal.paint([[span("Opening…", "faint")]]);
  const screen: Screen<ReviewState, ReviewEffect> = new Screen(
    terminal,
    openReviewState(loaded, settings, terminal.size()),
    {
      update,
      view,
      resize: (state, size) =>
        size.cols === state.size.cols && size.rows === state.size.rows ? state : reshape(state, { size }),
      perform: (effect) => perform(effect, parts),
      painted: fillIn,
      observe(state) {
        drafts.saveSoon(openDraft(state));
        if (!behind || isOccupied(state)) return;
        behind = false;
        refreshSoon();
      },
    },
  );
  const parts: Parts = {
    client,
    terminal,
    screen,
    loader,
    drafts,
    editor,
    refresh(scope) {
      wantedScope ??= scope;
      return refresh();
    },
  };
  setImmediate(fillIn);

  const stops = [client.onDisconnect(() => screen.set((state) => ({ ...state, link: "lost" })))];
  function onResume(): void {
    screen.set((state) => ({ ...state, link: "connected" }));
    refreshSoon();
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
      if (screen.state.link === "lost") onResume();
      else refreshSoon();
    } catch (error) {
      if (screen.state.link === "lost") setTimeout(() => void subscribe(), RESUBSCRIBE_MS).unref();
      else fail(error);
    }
  }
  void subscribe();

  const exit = await screen.exited;
  left = true;
  for (const stop of stops) stop();
  await drafts.finish();
  return exit;
}
