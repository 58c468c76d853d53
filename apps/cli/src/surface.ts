/** Shows a Thread in the terminal program that the caller runs under, for a caller with no terminal of its own. */
import path from "node:path";
import type { DaemonClient } from "@cueloop/client";
import { errorCode, errorMessage, type SurfaceOutcome, type SurfaceRequest } from "@cueloop/schema";
import { callerSocketPath, Tmux } from "@cueloop/tmux";
import { hintOf } from "./output.ts";
import { OWN_ARGV } from "./own-program.ts";
import { howToOpen } from "./screens.ts";

const MAX_LABEL_CHARS = 24;
/** What decides which daemon and which settings a new terminal's cueloop finds. */
const PASSED_ON = ["CUELOOP_HOME", "CUELOOP_CONFIG", "XDG_CONFIG_HOME"];

type Program = "tmux" | "herdr" | "ghostty";
type Shown = { id: string; title?: string };
type CallerPane = { tmuxSocket: string; id: string };

/** The innermost one. tmux sets TERM_PROGRAM in its panes, and herdr runs inside Ghostty. */
function programOf({ TMUX, HERDR_ENV, TERM_PROGRAM }: NodeJS.ProcessEnv): Program | undefined {
  if (HERDR_ENV === "1" && !(TMUX && TERM_PROGRAM === "tmux")) return "herdr";
  if (TMUX) return "tmux";
  return TERM_PROGRAM === "ghostty" ? "ghostty" : undefined;
}

/**
 * Never throws. Gives the lines that tell what became of it, the last with the command that opens the Thread.
 * `pane` is the caller's, for where its agent does not pass tmux's variables on.
 */
export async function openSurface(client: DaemonClient, thread: Shown, pane?: CallerPane): Promise<string> {
  const byHand = howToOpen(thread.id);
  const program = pane ? "tmux" : programOf(process.env);
  if (!program) return byHand;
  const lines: string[] = [];
  try {
    const outcome = await show(program, client, requestFor(thread), lines, pane);
    if (outcome) lines.push(`The review is ${outcome === "opened" ? "now" : "already"} open in ${program}.`);
  } catch (error) {
    const hint = hintOf(error);
    // Ghostty on Linux is nothing that the person could mend.
    if (errorCode(error) !== "surface_unavailable" || hint) {
      lines.push(
        `cueloop: The review did not open in ${program}. ${errorMessage(error)} ${hint ?? ""}`.trim(),
      );
    }
  }
  return [...lines, byHand].join("\n");
}

function requestFor({ id, title = "" }: Shown): SurfaceRequest {
  const settings = PASSED_ON.flatMap((name) => {
    const value = process.env[name];
    return value ? [[name, path.resolve(value)] as const] : [];
  });
  return {
    threadId: id,
    argv: [...OWN_ARGV, id],
    env: Object.fromEntries(settings),
    cwd: process.cwd(),
    label: `review ${title.slice(0, MAX_LABEL_CHARS).toWellFormed()}`.trim(),
  };
}

/** Nothing if the person has turned it off, or this is not that program after all. */
async function show(
  program: Program,
  client: DaemonClient,
  request: SurfaceRequest,
  warnings: string[],
  pane: CallerPane | undefined,
): Promise<SurfaceOutcome | undefined> {
  // With no folder given, a repository's file is not read.
  const loaded = (await import("@cueloop/config/settings")).loadSettings();
  const relevant = loaded.ignored.filter(
    ({ keys }) => !keys || keys.some((key) => /^integrations\b/.test(key)),
  );
  warnings.push(...relevant.map(({ warning }) => `cueloop: ${warning}`));
  const { integrations } = loaded.settings;

  switch (program) {
    case "tmux": {
      const mode = integrations.tmux.thread_surface;
      if (mode === "none") return undefined;
      return new Tmux(pane?.tmuxSocket ?? callerSocketPath()).showSurface(request, {
        mode,
        from: pane?.id ?? process.env.TMUX_PANE,
      });
    }
    case "herdr": {
      const mode = integrations.herdr.thread_surface;
      return mode === "none" ? undefined : (await import("./surface/herdr.ts")).show(client, request, mode);
    }
    case "ghostty": {
      const mode = integrations.ghostty.thread_surface;
      return mode === "none" ? undefined : (await import("./surface/ghostty.ts")).show(client, request, mode);
    }
  }
}
