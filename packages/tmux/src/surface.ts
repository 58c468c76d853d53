/**
 * Shows a Thread in a window, a pane or a popup. The server is the only record: a pane is known by a mark in the
 * command that started it, and the server looks for that and opens in one step, so two callers open one.
 */
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isRunning } from "@cueloop/processes";
import { CueloopError, printableLine, type SurfaceOutcome, type SurfaceRequest } from "@cueloop/schema";
import type { TmuxClient } from "./listing.ts";
import { checkedPaneId, hasFlag, literal, runTmux, type Server, startTmux, tmuxFailed } from "./run-tmux.ts";

const LOOK_EVERY_MS = 20;
/** Says which Thread the last popup showed, and the process that lives for as long as that is open. */
const POPUP_OPTION = "@cueloop_popup";

export interface SurfacePlace {
  mode: "window" | "pane" | "popup";
  /** The caller's pane. The Surface opens in its session, beside it, or over it. */
  from?: string;
}

function markOf({ threadId }: SurfaceRequest): string {
  if (/^[\w-]+$/.test(threadId)) return `cueloop-surface.${threadId}.`;
  throw new CueloopError("invalid_params", `“${printableLine(threadId)}” is not the id of a review.`);
}

/** tmux would expand formats in a folder given to it, so the shell goes there. Every value is an argument. */
function commandOf(request: SurfaceRequest): string[] {
  const settings = Object.entries(request.env ?? {}).map(([name, value]) => `${name}=${value}`);
  const script = 'cd "$1" 2>/dev/null; shift; exec env "$@"';
  return ["sh", "-c", script, markOf(request), request.cwd, ...settings, ...request.argv];
}

/** A word of tmux's command language in which nothing but letters and digits stands for itself. */
function word(text: string): string {
  const octal = (character: string) => `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`;
  return `"${text.replace(/[^\w\x80-\uffff]/g, octal)}"`;
}

/** A format that gives `fields` for each live pane that shows the Thread. */
function forItsPanes(request: SurfaceRequest, fields: string): string {
  const isOurs = `#{&&:#{m:*${markOf(request)}*,#{pane_start_command}},#{!=:#{pane_dead},1}}`;
  return `#{S:#{W:#{P:#{?${isOurs},${fields} ,}}}}`;
}

/** Returns undefined when no pane shows the Thread. `window` is written as a target, such as `work:2`. */
export async function findSurface(
  server: Server,
  request: SurfaceRequest,
): Promise<{ tty: string; window: string } | undefined> {
  const [id] = (await runTmux(server, ["display-message", "-p", forItsPanes(request, "#{pane_id}")])).split(
    " ",
  );
  if (!id?.startsWith("%")) return undefined;
  const place = "#{pane_tty} #{session_name}:#{window_index}";
  const answer = await runTmux(server, ["display-message", "-p", "-t", checkedPaneId(id), place]);
  const [, tty, window] = /^(\S+) (.*)/.exec(answer) ?? [];
  return tty && window ? { tty, window } : undefined;
}

export async function showInPane(
  server: Server,
  request: SurfaceRequest,
  { mode, from }: SurfacePlace,
): Promise<SurfaceOutcome> {
  const ours = forItsPanes(request, "#{pane_id}");
  const place = await runTmux(server, [
    "display-message",
    "-p",
    ...(from ? ["-t", checkedPaneId(from)] : []),
    "#{session_id} #{pane_id} #{||:#{pane_synchronized},#{window_zoomed_flag}} #{version}",
  ]);
  const [session, pane, splitDisturbs, version] = place.trim().split(" ");
  if (!session || !pane) throw tmuxFailed(server, `it has no pane ${from ?? "at all"}`);

  // This one release refuses a window whose name holds a dot or a colon.
  const label = version === "3.7" ? request.label.replace(/[.:]/g, "_") : request.label;
  const name = printableLine(label).replaceAll("#", "##");
  // A split would get every key that is typed in a synchronized window, and would end a zoom.
  const splits = mode === "pane" && !(request.background && splitDisturbs === "1");
  const open = splits ? ["split-window", "-h", "-t", pane] : ["new-window", "-t", `${session}:`, "-n", name];
  const opening = [...open, ...(request.background ? ["-d"] : []), "--", ...commandOf(request)]
    .map(word)
    .join(" ");
  const script = `if-shell -F '#{m:*%*,${ours}}' { display-message -p '${ours}' } { ${opening} }\n`;
  const [found] = (await runTmux(server, ["source-file", "-"], script)).trim().split(" ");
  if (!found) return "opened";
  if (request.background) return "focused";
  await runTmux(server, ["select-window", "-t", checkedPaneId(found), ";", "select-pane", "-t", found]);
  return "focused";
}

/** tmux allows one popup to a terminal. It answers a request for a second with success, and runs nothing. */
export async function showInPopup(
  server: Server,
  request: SurfaceRequest,
  client: TmuxClient,
): Promise<SurfaceOutcome> {
  const mark = markOf(request);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "cueloop-popup-"));
  try {
    const started = path.join(folder, "started");
    const command = ["sh", "-c", 'touch "$0"; exec "$@"', started, ...commandOf(request)];
    const size = ["-w", "90%", "-h", "90%"];
    // The review draws a frame of its own. Before tmux 3.3, a popup's border cannot be left out.
    const border = (await hasFlag(server, "display-popup", "B")) ? ["-B"] : [];
    const popup = startTmux(
      server,
      ["display-popup", "-E", ...border, ...size, "-c", client.name, "--", ...command].map(literal),
    );
    const deadline = performance.now() + server.timeoutMs;
    while (popup.isRunning() && !fs.existsSync(started) && performance.now() < deadline)
      await sleep(LOOK_EVERY_MS);
    if (popup.isRunning() || fs.existsSync(started)) {
      await runTmux(server, ["set-option", "-g", POPUP_OPTION, `${mark} ${popup.pid}`]);
      return "opened";
    }
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
  if (await isInPopup(server, request)) return "focused";
  throw new CueloopError("surface_failed", "tmux opened no popup. It shows only one at a time.");
}

export async function isInPopup(server: Server, request: SurfaceRequest): Promise<boolean> {
  const [shown, pid] = (await runTmux(server, ["show-options", "-gqv", POPUP_OPTION])).split(" ");
  return shown === markOf(request) && isRunning(Number(pid));
}
