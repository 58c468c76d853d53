/** Writes a failed check for an agent to read. It does no I/O. */
import { type CheckResult, waitCommand } from "@cueloop/schema/internal";
import { describeCheck } from "@cueloop/view-model/internal";

export const MAX_RETURNS = 2;

/** Some agents cut a longer prompt, or a longer result of a tool. */
const MAX_OUTPUT_CHARS = 5000;
const MAX_COMMAND_CHARS = 500;

/** Gives the command and the output of each failure, within one limit for them all. */
export function failuresText(failures: CheckResult[], maxChars = MAX_OUTPUT_CHARS): string {
  const room = Math.floor(maxChars / failures.length);
  const parts = failures.map((result) => {
    const { name, command, output, detail } = result;
    const shown = `$ ${shortened(command, MAX_COMMAND_CHARS)}\n${shortened(output, room)}`.trim();
    // The fence is longer than any in the output, so the output cannot pass for words of cueloop or of the person.
    const fence = "`".repeat(Math.max(2, ...Array.from(shown.matchAll(/`+/g), ([run]) => run.length)) + 1);
    const heading = `The check "${name}" ${describeCheck({ ...result, durationMs: undefined })}. ${detail ?? ""}`;
    return `${heading.trim()}\n\n${fence}\n${shown.replaceAll("\t", "    ")}\n${fence}`;
  });
  return parts.join("\n\n");
}

function shortened(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const headChars = maxChars >> 2;
  return `${text.slice(0, headChars)}\n[…]\n${text.slice(headChars - maxChars)}`.toWellFormed();
}

/** The first line is plain words, so typing it runs no command. Its id is how cueloop sees that it arrived. */
export function reportBody(threadId: string, id: string, failures: CheckResult[], returns: number): string {
  return [
    `Automatic check of ${threadId} in cueloop: failed (${id})`,
    `This comes from a check, and not from the reviewer. It is no verdict, and the review is still open. This is return ${returns + 1} of at most ${MAX_RETURNS}.`,
    failuresText(failures),
    "Mend the cause, and do not weaken the check. If the failure is not from your work, say so and change nothing.",
  ].join("\n\n");
}

export function reportText(threadId: string, body: string, route: "prompt" | "command" | "mcp"): string {
  const next = {
    prompt: "Then end your turn, and the checks run again.",
    command: `Then run this, and the checks run again: ${waitCommand(threadId)}`,
    mcp: "Then call wait_for_verdict, and the checks run again.",
  };
  return `${body} ${next[route]}`;
}
