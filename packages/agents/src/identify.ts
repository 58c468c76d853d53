/** Decides which agent a pane holds: by its process, then by its title, then by its screen. */
import type { Profile } from "@cueloop/schema";
import { findComposer, nonBlank, zonesOf } from "./screen/layout.ts";
import { anyMatch } from "./pattern.ts";
import { isInteractiveShell, programName, recogniseProcess } from "./process.ts";

export interface IdentityEvidence {
  title: string;
  command: string;
  argv: readonly string[];
  lines: string[];
}

/** Programs that show other people's text, and under which a title outlives its agent. */
const VIEWER =
  /^(n?vim?|view|vimdiff|nano|emacs|hx|kak|micro|less|more|most|man|bat|cat|tail|head|watch|git|lazygit|tig|[hb]?top|fzf|rg|grep|sleep|make|cueloop)$/;

/** A farewell is followed by the shell's prompt, which may take a few lines. */
const FAREWELL_ROWS = 8;

/** Text around a live composer counts first, since a reply may quote another agent's screen. */
function byScreen(lines: string[], profiles: readonly Profile[]): Profile | undefined {
  const marked = profiles.filter(({ identity }) => anyMatch(identity.screens, lines));
  const live = marked.find((profile) => {
    const place = findComposer(lines, profile);
    const { frame = [], footer = [] } = zonesOf(lines, place, profile);
    return place && anyMatch(profile.identity.screens, [...frame, lines[place.from] ?? "", ...footer]);
  });
  return live ?? marked.find((profile) => findComposer(lines, profile)) ?? marked[0];
}

export function identify(
  { title, command, argv, lines }: IdentityEvidence,
  profiles: readonly Profile[],
): { profile: Profile; by: "process" | "title" | "screen"; exited?: true } | undefined {
  const running = recogniseProcess([{ argv: argv.length > 0 ? argv : [command] }], profiles);
  // The command can name an agent when argv names only a version or a script. Otherwise argv decides, since it shows subcommands.
  const named =
    programName(argv[0] ?? "") === programName(command)
      ? undefined
      : recogniseProcess([{ argv: [command] }], profiles);
  const found = running ?? named;
  if (found) return { profile: found.profile, by: "process" };
  if (VIEWER.test(programName(argv[0] ?? command))) return undefined;

  const titled = profiles.find(({ identity }) => anyMatch(identity.titles, [title]));
  if (isInteractiveShell(argv)) {
    const end = nonBlank(lines).slice(-FAREWELL_ROWS);
    const left = profiles.find(({ identity }) => anyMatch(identity.farewells, end));
    if (left) return { profile: left, by: "screen", exited: true };
    return titled && { profile: titled, by: "title", exited: true };
  }
  if (titled && findComposer(lines, titled)) return { profile: titled, by: "title" };
  // The title may be that of an agent which ran here before.
  const drawn = byScreen(lines, profiles);
  if (drawn && (!titled || findComposer(lines, drawn))) return { profile: drawn, by: "screen" };
  return titled && { profile: titled, by: "title" };
}
