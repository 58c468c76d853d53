/** Shows a Thread in the terminal program that the caller runs under, for a caller with no terminal of its own. */
import path from "node:path";
import type { DaemonClient } from "@cueloop/client";
import { loadSettings } from "@cueloop/config/settings";
import type { Settings } from "@cueloop/config/settings";
import { ancestorsOf } from "@cueloop/processes/internal";
import { errorCode, errorMessage, type SurfaceRequest, type ThreadSummary } from "@cueloop/schema";
import { hintOf } from "../io/output.ts";
import { OWN_ARGV } from "../environment/own-program.ts";
import { howToOpen } from "../io/screens.ts";
import { announce } from "./announce.ts";
import { IN_SURFACE } from "./closing.ts";
import type { Terminal } from "./terminal.ts";
import { type CallerPane, inTmux } from "./tmux.ts";

const MAX_LABEL_CHARS = 24;
/** These variables decide which daemon and which settings cueloop finds in a new terminal. */
const PASSED_ON = ["CUELOOP_HOME", "CUELOOP_CONFIG", "XDG_CONFIG_HOME"];

type Program = "tmux" | "herdr" | "ghostty";
type Shown = { id: string } & Partial<Pick<ThreadSummary, "title" | "artifact" | "workspace" | "checks">>;

interface Caller {
  /** The caller's pane. It is needed when the agent does not pass tmux's variables on. */
  pane?: CallerPane;
  /** The person asked for the review themselves, as with a key binding, so it comes to the front. */
  isPerson?: boolean;
}

/** herdr inside tmux leaves the same variables as tmux inside herdr, so only the processes above this one tell. */
function isHerdrNearer(): boolean {
  const programs = ancestorsOf(process.pid).map(({ argv }) =>
    /^(tmux|herdr)\b/.exec(path.basename(argv[0] ?? "")),
  );
  return programs.find(Boolean)?.[1] === "herdr";
}

/** Finds the innermost terminal program. tmux sets TERM_PROGRAM in its panes, and herdr runs inside Ghostty. */
function programOf({ TMUX, HERDR_ENV, TERM_PROGRAM }: NodeJS.ProcessEnv): Program | undefined {
  if (HERDR_ENV === "1" && (!(TMUX && TERM_PROGRAM === "tmux") || isHerdrNearer())) return "herdr";
  if (TMUX) return "tmux";
  return TERM_PROGRAM === "ghostty" ? "ghostty" : undefined;
}

/**
 * Never throws. Returns lines that say what happened, of which the last has the command that opens the Thread.
 * The person may be typing elsewhere, so an agent's review takes the keyboard only if their settings say so.
 */
export async function openSurface(
  client: DaemonClient,
  thread: Shown,
  { pane, isPerson }: Caller = {},
): Promise<string> {
  const byHand = howToOpen(thread.id);
  const program = pane ? "tmux" : programOf(process.env);
  if (!program) return byHand;
  const lines: string[] = [];
  try {
    const settings = await readSettings(lines);
    // The daemon tells the person of such a round, once its checks have let it through.
    const isUnchecked = !isPerson && thread.checks?.withAgent !== undefined;
    const background = isUnchecked || (!isPerson && !settings.integrations.take_focus);
    const terminal = await terminalFor(
      program,
      client,
      { ...requestFor(thread), background },
      settings,
      pane,
    );
    if (terminal) {
      const outcome = await terminal.show();
      const failures =
        background && !isUnchecked
          ? await announce(terminal, thread.title ?? "", settings.notifications)
          : [];
      lines.push(...failures.map((failure) => `cueloop: ${failure}`));
      lines.push(`The review is ${outcome === "opened" ? "now" : "already"} open in ${program}.`);
    }
  } catch (error) {
    const hint = hintOf(error);
    // Ghostty cannot be scripted on Linux, and the person can do nothing about that.
    if (errorCode(error) !== "surface_unavailable" || hint) {
      lines.push(
        `cueloop: The review did not open in ${program}. ${errorMessage(error)} ${hint ?? ""}`.trim(),
      );
    }
  }
  return [...lines, byHand].join("\n");
}

function requestFor({ id, title = "", artifact, workspace }: Shown): SurfaceRequest {
  // Every work tree's diff has the same title, so its folder tells their windows apart.
  const isLocalDiff = artifact?.type === "diff" && artifact.meta.pr === undefined;
  const name = workspace && isLocalDiff ? `${path.basename(workspace.repoRoot)}: ${title}` : title;
  const settings = PASSED_ON.flatMap((name) => {
    const value = process.env[name];
    return value ? [[name, path.resolve(value)] as const] : [];
  });
  return {
    threadId: id,
    argv: [...OWN_ARGV, id],
    env: { ...Object.fromEntries(settings), [IN_SURFACE]: "1" },
    cwd: process.cwd(),
    label: `review ${name.slice(0, MAX_LABEL_CHARS).toWellFormed()}`.trim(),
  };
}

async function readSettings(warnings: string[]): Promise<Settings> {
  // With no folder given, a repository's file is not read.
  const loaded = loadSettings();
  const relevant = loaded.ignored.filter(
    ({ keys }) => !keys || keys.some((key) => /^integrations\b/.test(key)),
  );
  warnings.push(...relevant.map(({ warning }) => `cueloop: ${warning}`));
  return loaded.settings;
}

/** Returns undefined when the person has turned the Surface off, or the caller is not in that program after all. */
async function terminalFor(
  program: Program,
  client: DaemonClient,
  request: SurfaceRequest,
  { integrations }: Settings,
  pane: CallerPane | undefined,
): Promise<Terminal | undefined> {
  switch (program) {
    case "tmux": {
      const mode = integrations.tmux.thread_surface;
      return mode === "none" ? undefined : inTmux(request, mode, pane);
    }
    case "herdr": {
      const mode = integrations.herdr.thread_surface;
      return mode === "none" ? undefined : (await import("./herdr.ts")).inHerdr(client, request, mode);
    }
    case "ghostty": {
      const mode = integrations.ghostty.thread_surface;
      return mode === "none" ? undefined : (await import("./ghostty.ts")).inGhostty(client, request, mode);
    }
  }
}
