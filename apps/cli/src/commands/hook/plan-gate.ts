/**
 * Opens Claude Code's plan as a Thread, and answers the hook with the verdict. Claude Code shows its own dialog
 * meanwhile, and the first answer wins. Printing nothing leaves that dialog as it is.
 */
import type { DaemonClient } from "@cueloop/client";
import { CueloopError, type Message, type ThreadDiscussion } from "@cueloop/schema";
import { describeIssue, hasErrorCode } from "@cueloop/schema/internal";
import * as v from "valibot";
import { withDaemon } from "../../connect.ts";
import { printJson, say } from "../../io/output.ts";
import { openSurface } from "../../surface/open-surface.ts";
import { type DialogAnswer, OwnDialog } from "./own-dialog.ts";
import { bindForFollowUps, openPlan } from "./plan-thread.ts";

const RequestSchema = v.object({
  session_id: v.pipe(v.string(), v.nonEmpty()),
  cwd: v.optional(v.string(), "."),
  transcript_path: v.optional(v.string()),
  tool_input: v.looseObject({
    plan: v.pipe(v.string(), v.regex(/\S/, "The plan is empty")),
    planFilePath: v.optional(v.string()),
  }),
});
type Request = v.InferOutput<typeof RequestSchema>;

const NOT_SENT = "No comment or edit made here was sent.";
const SUMMARIES: Record<DialogAnswer, string> = {
  approved: `Approved in Claude Code's own dialog. ${NOT_SENT}`,
  refused: `Turned down in Claude Code's own dialog. ${NOT_SENT}`,
  unknown: `Claude Code stopped waiting for this review. ${NOT_SENT}`,
};

export async function planGate(input: unknown): Promise<void> {
  const request = parse(input);
  const { session_id: sessionId, cwd, tool_input: toolInput } = request;
  // Before anything slow, since the dialog can be answered at once.
  const dialog = new OwnDialog(request.transcript_path);
  try {
    await withDaemon(async (client) => {
      const thread = await openPlan(client, { sessionId, cwd, ...toolInput });
      const { id } = thread;
      const waiting = Promise.race([client.wait(id), dialog.answered]);
      if (thread.status === "pending" && !dialog.isClosed()) void openSurface(client, thread).then(say);
      const first = await waiting;
      if (typeof first === "string") await noteAnswer(client, id, toolInput.plan, first);
      else if (first.type === "resolved") await answer(client, request, first, dialog);
    });
  } finally {
    dialog.stopWatching();
  }
}

function parse(input: unknown): Request {
  const parsed = v.safeParse(RequestSchema, input);
  if (parsed.success) return parsed.output;
  throw new CueloopError("invalid_params", `There is no plan to review: ${describeIssue(parsed.issues[0])}`, {
    hint: "Answer in Claude Code's own dialog.",
  });
}

async function answer(
  client: DaemonClient,
  { tool_input: toolInput }: Request,
  { thread, message }: { thread: ThreadDiscussion; message: Message },
  dialog: OwnDialog,
): Promise<void> {
  const { id } = thread;
  const [{ messages, text = "" }, submitted, edited] = await Promise.all([
    // Feedback that no hook was there to take goes along with a refusal. An approval has overtaken it.
    client.call("delivery.handOver", { threadId: id, messageId: message.id, route: "plan-gate" }),
    client.call("session.content", { id, revision: thread.revision }),
    client.call("session.content", { id, workingCopy: true }),
  ]);
  // Someone has put another text in the Thread, and a verdict on that says nothing of this plan.
  if (message.outcome === "approved" && submitted.content !== toolInput.plan) return;
  // Without `updatedInput`, Claude Code ignores an approval.
  const decision =
    message.outcome === "approved"
      ? { behavior: "allow", updatedInput: { ...toolInput, plan: withNotes(edited.content, text) } }
      : { behavior: "deny", message: `${text}\n` };

  // Nobody would read it, so it must not be called delivered.
  if (dialog.isClosed()) return;
  printJson({ hookSpecificOutput: { hookEventName: "PermissionRequest", decision } }, 0);
  for (const each of messages.toReversed())
    await client.call("session.acknowledge", { id, messageId: each.id });
  await bindForFollowUps(client, id);
}

/** An approval carries no message, so what the reviewer said goes at the end of the plan. */
function withNotes(plan: string, notes: string): string {
  return notes === "" ? plan : `${plan.trimEnd()}\n\n## Notes from the reviewer\n\n${notes}\n`;
}

/** The agent has had its answer, so the verdict that records it is acknowledged at once. */
async function noteAnswer(
  client: DaemonClient,
  id: string,
  plan: string,
  given: DialogAnswer,
): Promise<void> {
  const outcome = given === "approved" ? "approved" : "changes_requested";
  try {
    const { content, contentId } = await client.call("session.content", { id });
    // The next plan has come already, and this answer is not about that one.
    if (content !== plan) return;
    const verdict = {
      id,
      contentId,
      outcome,
      summary: SUMMARIES[given],
      via: "agent-dialog",
      view: "summary",
    } as const;
    const { message } = await client.call("session.sendMessage", verdict);
    if (message) await client.call("session.acknowledge", { id, messageId: message.id });
    if (given !== "unknown") await bindForFollowUps(client, id);
  } catch (error) {
    // It was judged, revised or deleted in the same moment.
    if (!hasErrorCode(error, "resolved", "invalid_state", "not_found")) throw error;
  }
}
