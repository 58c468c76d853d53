/** Reads the screen of an agent of known kind. Only a live composer gives `done`, and a dialog hides it. */
import type { AgentReason, AgentState, Profile } from "@cueloop/schema";
import type { Capture } from "./capture.ts";
import { dialogMark, dialogReason } from "./dialog.ts";
import { detailOf, dialogExcerpt, outputExcerpt } from "./excerpt.ts";
import { composerText, endsInShellPrompt, findComposer, type Place, type Zones, zonesOf } from "./layout.ts";
import { anyMatch, matches } from "./pattern.ts";

/** Where a person types. It is `absent` whenever a dialog is open, even if it is still drawn. */
export type Composer = { type: "absent" } | { type: "empty" } | { type: "draft"; text: string };

export interface Verdict {
  state: Exclude<AgentState, "gone">;
  reason?: AgentReason;
  /** The evidence and the rule that gave the state, as in `footer:interrupt-hint`. */
  rule: string;
}

export interface ScreenReading extends Verdict {
  /** The state was inferred, not shown. */
  weak?: boolean;
  composer: Composer;
  /** The model or mode. */
  detail?: string;
  /** The last output, or the dialog's question. Secrets are not masked. */
  excerpt?: string;
}

/** The top of a dialog: a rule or a box at the margin. */
const DIALOG_TOP = "^ ?(─{8}|▔{8}|╭─)";
const MAX_DIALOG_ROWS = 30;

function readComposer({ lines, bright }: Capture, place: Place | undefined, { screen }: Profile): Composer {
  if (!place) return { type: "absent" };
  const text = composerText(lines, place);
  if (text === "") return { type: "empty" };
  const undimmed = screen.dim_placeholders ? bright() : undefined;
  const typed = undimmed && composerText(lines, place, undimmed);
  const placeholder =
    typed === undefined
      ? anyMatch(screen.placeholders, [text.replace(/\s+/g, " ")])
      : // The cursor is drawn on a placeholder's first letter.
        typed === "" || (typed === text[0] && text.length > 3);
  return placeholder ? { type: "empty" } : { type: "draft", text };
}

function firstRule(zones: Zones, composer: Composer, { rules }: Profile) {
  return rules.find(({ zone, match, unless, with_draft, state }) => {
    if (state === "done" && composer.type === "absent") return false;
    if (with_draft && composer.type !== "draft") return false;
    const lines = zones[zone] ?? [];
    return anyMatch([match], lines) && !(unless && anyMatch([unless], lines));
  });
}

/** The lines of the dialog that ends the screen, without the conversation above it. */
function dialogLines(screen: readonly string[]): string[] {
  const lines = screen.slice(-MAX_DIALOG_ROWS);
  const top = lines.slice(0, -4).findLastIndex((line) => matches(DIALOG_TOP, line));
  return lines.slice(Math.max(top, 0));
}

function judge(
  zones: Zones,
  composer: Composer,
  title: string,
  profile: Profile,
): Verdict & { weak?: boolean } {
  const described = profile.screen.composers.length > 0;
  const rule = firstRule(zones, composer, profile);
  const byRule = ({ state, reason, zone, name, weak }: Profile["rules"][number]) => ({
    state,
    reason,
    rule: `${zone}:${name}`,
    weak: weak ?? zone === "title",
  });
  if (rule) return byRule(rule);

  const mark = composer.type === "absent" ? dialogMark(zones.tail ?? []) : undefined;
  if (mark) return { state: "needs-input", rule: `dialog:${mark}` };

  // Titles go stale, so one counts only where the screen is not understood.
  const titled =
    composer.type === "absent" || !described ? firstRule({ title: [title] }, composer, profile) : undefined;
  if (titled) return byRule(titled);
  if (composer.type === "absent") return { state: "unknown", rule: "screen:no-composer", weak: true };
  return {
    state: "done",
    reason: described ? "no-turn-yet" : "turn-ended",
    rule: "composer:at-rest",
    weak: true,
  };
}

export function readScreen(capture: Capture, title: string, profile: Profile): ScreenReading {
  const { lines } = capture;
  const place = findComposer(lines, profile);
  if (!place && endsInShellPrompt(lines) && !dialogMark(lines.slice(-1))) {
    return { state: "unknown", rule: "screen:shell-prompt", composer: { type: "absent" } };
  }
  const zones = zonesOf(lines, place, profile);
  const composer = readComposer(capture, place, profile);
  const verdict = judge(zones, composer, title, profile);
  const detail = detailOf(zones, profile);
  if (verdict.state !== "needs-input") {
    const reason = verdict.state === "done" ? (verdict.reason ?? "turn-ended") : undefined;
    return {
      ...verdict,
      reason,
      composer,
      detail,
      excerpt: outputExcerpt(lines.slice(0, place?.start), profile),
    };
  }
  const dialog = dialogLines(zones.history ?? zones.screen ?? []);
  const reason = verdict.reason ?? dialogReason(dialog);
  return { ...verdict, reason, composer: { type: "absent" }, detail, excerpt: dialogExcerpt(dialog) };
}
