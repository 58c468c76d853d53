import { MARK } from "./edit.ts";

/**
 * Teaches an agent to ask for a review and to act on one. `cueloop` is the shell's words for running it. Every
 * command here is one that `rules/harmless.ts` lists, so that the permission rules cover it.
 */
export const skill = (cueloop: string, waitSeconds: number): string => `---
name: cueloop
description: Ask the user to review a diff, plan or reply in cueloop, and act on their comments. Use when they ask to review your work, or when a message starts with "Review of ses_".
---

<!-- ${MARK}. -->

# Reviews with cueloop

1. Open a review, and tell the user that it is ready.
2. Do what the result says: end your turn if the verdict will be sent to you, and otherwise wait for it. A verdict
   that is sent to you starts with "Review of ses_".
3. The feedback is the user's own. Address each comment, or answer it with the reason not to. If the feedback names
   a file that holds all of it, read that file first, with \`cat\`, and in parts if the output is cut.
4. Do what the feedback's last lines say. The next round often opens by itself when you end your turn.

Only the user gives a verdict. Never try to give one, and go ahead only after an approval.

ID stands for the review's id, which starts with ses_, and ANNOTATION_ID for a comment's id in the feedback.

## Use the MCP tools if you have them

The tools of the MCP server named cueloop also work when your shell is in a sandbox.

| To | Call | With |
| --- | --- | --- |
| have your uncommitted work reviewed | open_review | {} |
| have a document reviewed | open_review | {"type": "plan", "file": "PLAN.md"} |
| wait for the verdict | wait_for_verdict | {"id": "ID"} |
| read the comments again | read_comments | {"id": "ID"} |
| answer a comment | answer_comment | {"id": "ID", "comment": "ANNOTATION_ID", "body": "TEXT"} |
| start the next round yourself | submit_revision | {"id": "ID"} |

If wait_for_verdict says that there is no verdict yet, call it again.

## Otherwise, use the commands

Run each as it is written here, by itself, with no pipe or redirection. The user's permission rules match these
forms. To have your uncommitted work, a document or an answer reviewed, run one of these. It prints the review's id.

    ${cueloop} diff
    ${cueloop} plan -- PLAN.md
    ${cueloop} reply -- ANSWER.md

To wait for the verdict:

    ${cueloop} wait ID --timeout ${waitSeconds}s

Exit code 0 means approved, 3 that changes are requested, and 124 that there is no verdict yet, so run it again.
Keep that time limit, since your shell tool may end a longer command. Exit code 1 with a text that starts with
"Automatic check" is a failed check, and no verdict: mend its cause, and then wait again.

To answer a comment, and to start the next round yourself:

    ${cueloop} session reply ID ANNOTATION_ID "TEXT"
    ${cueloop} session submit-revision ID --view summary

Codex's sandbox blocks these commands with "connect EPERM". If you do not have the MCP tools there, ask the user to
let the command leave the sandbox: set sandbox_permissions to "require_escalated".
`;
