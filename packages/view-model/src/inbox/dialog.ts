/** An agent's dialog: its words, what can be chosen, and the calls that read and answer it. */
import { CueloopError } from "@cueloop/schema";
import type { Dialog } from "@cueloop/schema/internal";
import type { ScreenClient } from "../screen/daemon/client.ts";

/** No event tells of one dialog that takes another's place, so a screen that shows one asks this often. */
export const DIALOG_REFRESH_MS = 1000;
/** An answer waits for the agent to show each of its keys. */
const LIMIT = { timeoutMs: 60_000 };

/** Agents show the lines of an edit with their numbers, as in `14 +TTL=120`. */
const CHANGED_LINE = /^ *\d+ +([+-])/;

const ASKS: Partial<Record<Dialog["reason"], string>> = {
  permission: "asks for permission",
  question: "has a question",
  plan: "has a plan",
  trust: "asks for trust",
  login: "needs a login",
};

/** Returns the words that follow the agent's name in a dialog's title. */
export const dialogAsks = ({ reason }: Dialog): string => ASKS[reason] ?? "is waiting";

export function questionLinesOf({
  question,
  reason,
}: Dialog): { text: string; tone?: "added" | "removed" }[] {
  return question.split("\n").map((text) => {
    const sign = reason === "permission" ? CHANGED_LINE.exec(text)?.[1] : undefined;
    return { text, tone: sign === undefined ? undefined : sign === "+" ? "added" : "removed" };
  });
}

export function closedDialogNotice(next: Dialog | null): string {
  return `This dialog is no longer open, so it takes no answer.${next ? " Another is open now." : ""}`;
}

export interface ChoiceRow {
  type: "option" | "tick" | "text" | "submit";
  label: string;
  description?: string;
  /** The daemon would refuse it. */
  isUnavailable?: boolean;
}

/** Returns what the cursor can stand on. The dialog's own options come first, in their order. */
export function choicesOf({ options, takesText }: Dialog): ChoiceRow[] {
  if (options.length === 0) return takesText ? [{ type: "text", label: "Type an answer" }] : [];
  const rows = options.map(({ label, description, ticked, takesText: isText }): ChoiceRow => {
    if (isText && !takesText)
      return { type: "option", label, description: "Only in the agent's own terminal", isUnavailable: true };
    return { type: isText ? "text" : ticked === undefined ? "option" : "tick", label, description };
  });
  return rows.some(({ type }) => type === "tick")
    ? [...rows, { type: "submit", label: "Send the ticked ones" }]
    : rows;
}

export async function readDialog(client: ScreenClient, agent: string): Promise<Dialog | null> {
  return (await client.call("agent.dialog", { agent }, LIMIT)).dialog;
}

/** Answers one dialog and no other. `next` is the dialog that is open afterwards, and `error` says why this one was not answered. */
export async function sendAnswer(
  client: ScreenClient,
  answer: { agent: string; dialog: string; options: string[]; text?: string },
): Promise<{ next: Dialog | null; error?: CueloopError }> {
  const outcome = await client.call("agent.answer", answer, LIMIT);
  // An answer can end the agent, which is then no longer known.
  const next = await readDialog(client, answer.agent).catch(() => null);
  if (outcome.type === "answered") return { next };
  const message = `${outcome.type === "refused" ? "No key was sent. " : ""}${outcome.message}`;
  return { next, error: new CueloopError(outcome.type, message) };
}
