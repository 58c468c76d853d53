/** Opens a Thread in herdr. The new pane starts a shell, and the command is typed there. */
import { setTimeout as sleep } from "node:timers/promises";
import {
  CueloopError,
  type HerdrHandle,
  printableLine,
  type SurfaceOutcome,
  type SurfaceRequest,
} from "@cueloop/schema";
import { type Handles, execLine, showOnce } from "@cueloop/surface";
import { callHerdr, findPane, type HerdrPane, unlessClosed } from "./call.ts";
import type { HerdrPlace } from "./place.ts";

/** A shell's start-up files can take seconds. Until it has run our line, the pane would pass for an idle shell. */
const START_MS = 8000;
const LOOK_EVERY_MS = 100;

interface Options {
  /** The caller's pane. The Surface opens in its workspace, or beside it. */
  from: HerdrPlace;
  mode: "tab" | "pane";
  handles: Handles<HerdrHandle>;
}

/** Focuses the herdr pane that shows a Thread, or opens one. A request for the background focuses nothing. */
export function showInHerdr(
  request: SurfaceRequest,
  { from, mode, handles }: Options,
): Promise<SurfaceOutcome> {
  const { socketPath } = from;

  async function occupant({ paneId }: HerdrHandle): Promise<"thread" | "other" | "closed"> {
    const info = await unlessClosed(callHerdr(socketPath, "pane.process_info", { pane_id: paneId }));
    if (!info) return "closed";
    const argvs = (info.process_info.foreground_processes ?? []).flatMap(({ argv }) => (argv ? [argv] : []));
    // When herdr cannot see the pane's processes, the Surface counts as open, so that a second one is not opened.
    if (argvs.length === 0) return "thread";
    // A screen renames its process, which then has its name and its Thread in one word.
    return argvs.flat().join(" ").split(" ").includes(request.threadId) ? "thread" : "other";
  }

  async function createPane(): Promise<HerdrPane> {
    const place = { cwd: request.cwd, focus: !request.background };
    // The caller's pane may have moved since its environment was made.
    const caller = await findPane(socketPath, from.paneId);
    if (mode === "pane" && caller) {
      const split = { ...place, target_pane_id: caller.pane_id, direction: "right" };
      return (await callHerdr(socketPath, "pane.split", split)).pane;
    }
    const tab = { ...place, workspace_id: caller?.workspace_id, label: printableLine(request.label) };
    return (await callHerdr(socketPath, "tab.create", tab)).root_pane;
  }

  return showOnce(request.threadId, handles, {
    async focus(handle) {
      if ((handle.socketPath ?? socketPath) !== socketPath) return false;
      const pane = await findPane(socketPath, handle.paneId);
      if (!pane || (handle.terminalId ?? pane.terminal_id) !== pane.terminal_id) return false;
      if ((await occupant(handle)) !== "thread") return false;
      if (request.background) return true;
      return !!(await unlessClosed(callHerdr(socketPath, "pane.focus", { pane_id: handle.paneId })));
    },

    async create() {
      const { tab_id: tabId, pane_id: paneId, terminal_id: terminalId } = await createPane();
      return { tabId, paneId, mode, socketPath, terminalId };
    },

    async start(handle) {
      const text = execLine({ argv: request.argv, env: request.env });
      await callHerdr(socketPath, "pane.send_input", { pane_id: handle.paneId, text, keys: ["Enter"] });
      for (const deadline = performance.now() + START_MS; performance.now() < deadline;) {
        // The command has been typed already, so a failed check is no reason to close the pane.
        const found = await occupant(handle).catch(() => "unknown");
        if (found === "closed") throw new CueloopError("surface_failed", "Its herdr pane closed at once.");
        if (found !== "other") return;
        await sleep(LOOK_EVERY_MS);
      }
    },

    close: ({ paneId }) => callHerdr(socketPath, "pane.close", { pane_id: paneId }),
  });
}
