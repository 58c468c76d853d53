/** Connects the review screen to the daemon. */
import type { DaemonClient } from "@cueloop/client";
import { loadSettings } from "@cueloop/config/settings";
import { machineOfId } from "@cueloop/schema/internal";
import {
  connectReview,
  loaderFor,
  relayout,
  type ReviewEffect,
  type ReviewState,
  sectionAt,
} from "@cueloop/view-model/internal/screen";
import { runChecks } from "../checks/run.ts";
import { runDelivery } from "../delivery/run.ts";
import { type Exit, Screen } from "../screen.ts";
import { editExternally } from "../terminal/external-editor.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { span } from "../text/row.ts";
import { confirmWrite } from "../write/run.ts";
import { prerenderer } from "./draw/prerender.ts";
import { layoutOf } from "./layout/screen-layout.ts";
import { visibleRows } from "./layout/viewport.ts";
import { openTerminalReview } from "./open.ts";
import { update } from "./update.ts";
import { view } from "./view.ts";

/** Laying out a longer text can take seconds, in which nothing else is drawn. */
const SLOW_TO_OPEN_CHARS = 200_000;

/** Fetches all that the first paint needs. The settings of the Thread's repository override the person's own. */
export async function fetchReview(
  client: DaemonClient,
  id: string,
  env = process.env,
  texts?: ReadonlyMap<string, string>,
) {
  const loader = loaderFor(client, id, { env: env as Record<string, string>, texts });
  await client.call("session.watch", { id });
  const loaded = await loader.load();
  // A folder of this machine that has the same path as another machine's repository is not that repository.
  const cwd = machineOfId(id) === undefined ? loaded.thread.workspace.repoRoot : undefined;
  const { settings, warnings } = loadSettings({ env, cwd });
  const editor = settings.ui.editor ?? (env.VISUAL || env.EDITOR || "vi");
  return { loader, loaded, settings, warnings, editor, env: env as Record<string, string> };
}

export async function runReview(
  client: DaemonClient,
  terminal: Terminal,
  { loader, loaded, editor, env, ...settings }: Awaited<ReturnType<typeof fetchReview>>,
  { isPainted = false } = {},
): Promise<Exit> {
  let left = false;
  const prerender = prerenderer({
    state: () => (left ? undefined : screen.state),
    repaint: () => screen.set((state) => state),
    hasColour: terminal.hasColour,
  });
  /** Does the work that can wait for the paint: it colours syntax, and fetches commented lines outside the hunks. */
  function fillIn(): void {
    if (left) return;
    const { state } = screen;
    prerender().catch((error: unknown) => screen.fail(error));
    if (state.thread.annotations.length === 0) return;
    const rows = visibleRows(state, layoutOf(state));
    connection.fetchCommentedLines(rows.map(({ position }) => sectionAt(state.sections, position)));
  }

  if (!isPainted && loader.workingText(loaded.thread).length > SLOW_TO_OPEN_CHARS)
    terminal.paint([[span("Opening…", "faint")]]);
  const screen: Screen<ReviewState, ReviewEffect> = new Screen(
    terminal,
    openTerminalReview(loaded, settings, terminal.size()),
    {
      update,
      view,
      resize: (state, size) =>
        size.cols === state.size.cols && size.rows === state.size.rows ? state : relayout(state, { size }),
      perform: (effect) => connection.perform(effect),
      painted: fillIn,
      observe: () => connection.observe(),
    },
  );
  const connection = connectReview(client, loader, {
    get state() {
      return screen.state;
    },
    set: (change) => screen.set(change),
    fail: (error) => screen.fail(error),
    leave: () => screen.exit(),
    showDelivery: () => screen.yieldTo((lent) => runDelivery(client, lent, loaded.thread.id)),
    showChecks: () => screen.yieldTo((lent) => runChecks(client, lent, loaded.thread.id)),
    startCritique: () => client.call("session.critique", { id: loaded.thread.id, env }),
    confirmWrite: (request) => confirmWrite(client, screen, request, screen.state.thread.title),
    editText: (file, take) => editExternally(terminal, { command: editor, ...file }, take),
  });
  setImmediate(fillIn);

  const exit = await screen.exited;
  left = true;
  await connection.close();
  return exit;
}
