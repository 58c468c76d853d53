/** What `agents send` and `panes send` share. */
import type { SendOutcome } from "@cueloop/schema";
import { EXIT } from "../../command-line/exit-codes.ts";
import { printJson, warn } from "../../io/output.ts";
import { readText } from "../../io/read-text.ts";

/** Longer than all the steps of a send may take together. */
export const SEND_MS = 60_000;

export const SEND_FLAGS = {
  json: { help: "print the outcome: sent, refused with a reason, or unconfirmed" },
} as const;

export const promptOf = async (words = ""): Promise<string> => (words === "-" ? readText("-") : words);

/** Says what came of a send, and returns the exit code. */
export function reportSend(
  outcome: SendOutcome,
  { json, name, unconfirmedHint }: { json: boolean | undefined; name: string; unconfirmedHint: string },
) {
  if (json) printJson(outcome);
  if (outcome.type === "sent") return EXIT.success;
  if (outcome.type === "unconfirmed") {
    warn(outcome.message, unconfirmedHint);
    return EXIT.failure;
  }
  warn(`Nothing was typed into ${name}. ${outcome.message}`);
  return outcome.reason === "dialog" ? EXIT.personNeeded : EXIT.failure;
}
