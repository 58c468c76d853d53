/** Combines a pane's process, title, screen and signal into one reading of its state. */
import type { Profile } from "@cueloop/schema";
import { parseCapture, plainText } from "./screen/capture.ts";
import { outputExcerpt } from "./screen/excerpt.ts";
import { identify } from "./identify.ts";
import { builtInProfiles } from "./profiles/index.ts";
import { readScreen, type ScreenReading } from "./screen/read-screen.ts";
import type { Signal } from "./signal.ts";

export type { Composer } from "./screen/read-screen.ts";

export interface Evidence {
  /** The visible rows, one a line. Colour codes (`capture-pane -e`) tell a placeholder from a draft for sure. */
  screen: string;
  title?: string;
  /** The name of the foreground process. */
  command?: string;
  /** The agent's argv if `recogniseProcess` found one, else that of the foreground group's leader. */
  argv?: readonly string[];
  /** Tells a floating dialog from a quote of one. Without it, both are dialogs. */
  cols?: number;
  /** Lines above this many are scrollback, and are ignored. */
  rows?: number;
}

export interface Reading extends Omit<ScreenReading, "weak" | "atShellPrompt"> {
  /** The state is the agent's own word, which its screen does not show yet. */
  fromSignal?: true;
  /** The Profile's kind, or null where there is no agent. */
  agent: string | null;
  /** The evidence that told the kind. */
  recognisedBy?: "process" | "title" | "screen";
}

/** An agent writes its signal a frame or two before it draws. Past this, the screen has caught up. */
const SIGNAL_LEAD_MS = 1000;

/**
 * The one rule for an agent's signal against its screen. A dialog on the screen always counts, and `done` needs a
 * composer. Otherwise the signal wins if it is fresh, or if the screen's state was only a guess.
 */
export function applySignal(
  screen: ScreenReading,
  signal: Signal,
  { isFresh }: { isFresh: boolean },
): ScreenReading & Pick<Reading, "fromSignal"> {
  if (signal.state === screen.state) {
    return screen.reason === "other" ? { ...screen, reason: signal.reason ?? "other" } : screen;
  }
  if (screen.state === "needs-input" || screen.atShellPrompt) return screen;
  if (signal.state === "done" && screen.composer.type === "absent") return screen;
  if (!isFresh && (!screen.weak || (signal.fromHook && screen.state !== "unknown"))) return screen;
  return {
    ...screen,
    state: signal.state,
    reason: signal.reason ?? (signal.state === "done" ? "turn-ended" : undefined),
    rule: signal.fromHook ? "signal:hook" : "signal:status-file",
    fromSignal: true,
    composer: signal.state === "needs-input" ? { type: "absent" } : screen.composer,
  };
}

/** Reads the screen of an agent whose kind is already known. */
export function readAgentScreen(
  profile: Profile,
  { screen, title = "", cols, rows }: Evidence,
): ScreenReading {
  return readScreen(parseCapture(screen, rows), { title: plainText(title).trim(), cols }, profile);
}

/**
 * Typing is safe only when `state` is `done` and the composer is `empty`. Give `now`, in milliseconds since the
 * epoch, to let a signal that has just changed speak before the screen is redrawn.
 */
export function readAgent(
  { screen, title: rawTitle = "", command = "", argv = [], cols, rows }: Evidence,
  options: { profiles?: readonly Profile[]; signal?: Signal; now?: number } = {},
): Reading {
  const { profiles = builtInProfiles, signal, now } = options;
  const capture = parseCapture(screen, rows);
  const title = plainText(rawTitle).trim();
  const found = identify({ title, command, argv, lines: capture.lines }, profiles);
  if (!found)
    return { agent: null, state: "unknown", rule: "process:no-agent", composer: { type: "absent" } };

  const { profile, by, exited } = found;
  const who = { agent: profile.kind, recognisedBy: by };
  if (exited) {
    const excerpt = outputExcerpt(capture.lines.slice(0, -1), profile);
    return {
      ...who,
      state: "done",
      reason: "exited",
      rule: "process:shell",
      composer: { type: "absent" },
      excerpt,
    };
  }
  const seen = readScreen(capture, { title, cols }, profile);
  const isFresh = now !== undefined && signal?.at !== undefined && Math.abs(now - signal.at) < SIGNAL_LEAD_MS;
  const {
    weak: _weak,
    atShellPrompt: _atShellPrompt,
    ...reading
  } = signal ? applySignal(seen, signal, { isFresh }) : seen;
  return { ...who, ...reading };
}
