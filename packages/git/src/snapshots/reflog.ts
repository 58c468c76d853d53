/** Reads from the lines of HEAD's reflog which operations moved it, and which of those were the author's own commits. */

/** A move of HEAD. `from` is undefined when there was no commit before. */
export interface Move {
  type: "brought-in" | "reset" | "concluded-merge" | "concluded-pick";
  name: string;
  from: string | undefined;
  to: string;
}

/** The format of a line, for `git log`. With raw dates, the selector holds the time of the entry. */
export const REFLOG_FORMAT = "%H %gd %gs";

const LINE = /^(?<commit>\w+) \S+@\{[^}]*\} (?<action>[^:]*)(?:: (?<detail>.*))?/s;

/** Returns the lines that are newer than `known`, oldest first, or undefined when `known` is no longer among them. */
export function linesSince(lines: string[], known: string[]): string[] | undefined {
  if (known.length === 0) return lines.toReversed();
  const start = lines.findIndex((_, at) => known.every((line, offset) => lines[at + offset] === line));
  return start < 0 ? undefined : lines.slice(0, start).reverse();
}

export const commitOf = (line: string | undefined) => line?.slice(0, line.indexOf(" "));

/** `lines` are oldest first, and `head` is where HEAD was before them. The steps of one rebase or pull become one move. */
export function movesOf(lines: string[], head: string | undefined): Move[] {
  const moves: Move[] = [];
  let from = head;
  let unfinished: Move | undefined;
  for (const line of lines) {
    const { commit: to = "", action = "", detail = "" } = LINE.exec(line)?.groups ?? {};
    const step = stepOf(action, detail, unfinished !== undefined);
    if (step && step !== "start" && unfinished) unfinished.to = to;
    else {
      const described = describe(action, detail, step);
      const move = described && { ...described, from, to };
      if (move) moves.push(move);
      unfinished = step && move?.type === "brought-in" ? move : undefined;
    }
    if (step === "finish" || step === "abort") unfinished = undefined;
    from = to;
  }
  return moves.filter((move) => move.from !== move.to);
}

/** Names the step of a rebase that a line records. The rebase that was the default before git 2.26 does not name them. */
function stepOf(action: string, detail: string, isUnderWay: boolean): string | undefined {
  if (!/^(?:rebase|pull)\b/.test(action)) return undefined;
  const named = /\((\w+)\)$/.exec(action)?.[1];
  if (named) return named;
  if (action === "rebase finished") return "finish";
  if (detail === "updating HEAD") return "abort";
  if (isUnderWay) return "pick";
  if (detail.startsWith("checkout ")) return "start";
  return action === "rebase" ? "continue" : undefined;
}

function describe(
  action: string,
  detail: string,
  step: string | undefined,
): Pick<Move, "type" | "name"> | undefined {
  const [command = ""] = action.split(" ");
  const broughtIn = (name: string) => ({ type: "brought-in", name }) as const;
  if (action === "commit (merge)") return { type: "concluded-merge", name: "merge" };
  if (action === "commit (cherry-pick)") return { type: "concluded-pick", name: "cherry-pick" };
  // This is reached only for a rebase that had stopped before these lines.
  if (step === "continue") return { type: "concluded-pick", name: "rebase" };
  if (command === "checkout")
    return broughtIn(`checkout ${shorten(detail.replace(/^moving from \S+ to /, ""))}`);
  if (command === "reset")
    return { type: "reset", name: `reset to ${shorten(detail.replace(/^moving to /, ""))}` };
  if (command === "rebase")
    return broughtIn(
      step === "start" ? `rebase onto ${shorten(detail.replace(/^checkout /, ""))}` : "rebase",
    );
  if (command === "merge") return broughtIn(shorten(action));
  if (command === "pull" || action === "initial pull") return broughtIn("pull");
  if (command === "cherry-pick" || command === "clone") return broughtIn(command);
  return undefined;
}

const shorten = (words: string) => words.replace(/\b([\da-f]{7})[\da-f]{33,57}\b/g, "$1");
