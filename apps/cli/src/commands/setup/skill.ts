import { MARK } from "./edit.ts";

/** Teaches an agent to ask for a review and to act on one. `cueloop` is the shell's words for running it. */
export const skill = (cueloop: string): string => `---
name: cueloop
description: Ask the user to review a diff, plan or reply in cueloop, and act on their comments. Use when they ask to review your work, or when a message starts with "Review of ses_".
---

<!-- ${MARK}. -->

# Reviews with cueloop

To ask for a review, run one of these. It prints the review's id.

    ${cueloop} diff             # the work tree against HEAD
    ${cueloop} plan PLAN.md     # a document; \`reply -\` reads your answer from stdin

Then tell the user that it is ready, and wait for the verdict:

    ${cueloop} wait ID --timeout 5m

Exit code 0 means approved, 3 that changes are requested, and 124 that there is no verdict yet. After 124, wait
again or end your turn. A verdict that nobody is waiting for comes as a message that starts with "Review of ses_".

The feedback is the user's own. Address each comment, or reply to it with the reason not to. The feedback ends with
the commands for replying and for submitting the revision.

Only the user gives a verdict: never run \`session send-message\`.
`;
