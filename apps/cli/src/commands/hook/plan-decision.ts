/** Turns a Message into the two things that the hook can say: a plan to follow, or a reason to stay in plan mode. */
import { type Message, printable } from "@cueloop/schema";

const ANNOTATIONS = /^## Annotations \(\d+\)$/m;
const HOW_TO_REPORT = "\n## Reporting what you addressed\n";

/** An approval carries no message, so what the reviewer said goes at the end of the plan. */
export function approvedPlan(plan: string, { summary, body }: Message): string {
  const said = printable(summary.trim());
  const below = body.slice(body.indexOf(said) + said.length);
  const heading = ANNOTATIONS.exec(below);
  const comments = heading ? below.slice(heading.index + heading[0].length).trim() : "";
  const notes = [said, comments].filter(Boolean);
  return notes.length === 0
    ? plan
    : `${[plan.trimEnd(), "## Notes from the reviewer", ...notes].join("\n\n")}\n`;
}

/** The feedback's own closing section names commands, which the agent may not run in plan mode and does not need. */
export function refusal(messages: Message[]): string {
  const feedback = messages.map(({ body }) => {
    const end = body.lastIndexOf(HOW_TO_REPORT);
    return (end < 0 ? body : body.slice(0, end)).trimEnd();
  });
  return `${feedback.join("\n\n---\n\n")}\n\n## What to do next\n\nRevise the plan file, then call ExitPlanMode again.\n`;
}
