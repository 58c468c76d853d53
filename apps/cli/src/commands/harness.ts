/** The whole loop for an adapter that would rather run a command than hold a socket. */
import path from "node:path";
import type { DaemonClient } from "@cueloop/client";
import { readWorkspace } from "@cueloop/git";
import { type Binding, errorCode, type ThreadSummary, type Workspace } from "@cueloop/schema";
import { describeIssue, IdSchema } from "@cueloop/schema/internal";
import * as v from "valibot";
import { openDiff } from "../review/artifacts.ts";
import { boundThreads, type HarnessSession } from "../review/bound-threads.ts";
import { command, usageError } from "../command.ts";
import { withDaemon } from "../connect.ts";
import { printJson } from "../output.ts";
import { readText } from "../read-text.ts";

const session = { harness: IdSchema, harnessSessionId: IdSchema };

const OpenSchema = v.pipe(
  v.object({
    operation: v.literal("open"),
    ...session,
    workflow: v.optional(v.picklist(["plan", "diff", "reply", "prototype"]), "plan"),
    cwd: v.optional(v.string(), "."),
    content: v.optional(v.pipe(v.string(), v.nonEmpty())),
    title: v.optional(v.string()),
    addressedAnnotationIds: v.optional(v.array(v.string())),
  }),
  v.forward(
    v.check(
      ({ workflow, content }) => workflow === "diff" || content !== undefined,
      "Only a diff can do without",
    ),
    ["content"],
  ),
);
type Open = v.InferOutput<typeof OpenSchema>;

const RequestSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.variant("operation", [
    OpenSchema,
    v.object({ operation: v.literal("pending"), ...session }),
    v.object({ operation: v.literal("ack"), deliveryId: IdSchema }),
  ]),
);

export const harness = command({
  summary: "Answer one JSON request from an agent's adapter",
  details: [
    "It reads the request on stdin and prints the reply. By operation:",
    "  open     harness, harnessSessionId, workflow (plan, diff, reply, prototype), content, cwd, title",
    "           gives threadId, bindingId, approvedRetry, manualOpenCommand",
    "  pending  harness, harnessSessionId gives deliveries, pendingThreadIds",
    "  ack      deliveryId gives delivery",
  ].join("\n"),
  examples: [`echo '{"operation":"pending","harness":"pi","harnessSessionId":"s1"}' | cueloop harness`],
  async run() {
    const parsed = v.safeParse(RequestSchema, await readText("-"), { abortEarly: true });
    if (!parsed.success) {
      throw usageError(
        `That is no request: ${describeIssue(parsed.issues[0])}`,
        "See: cueloop harness --help",
      );
    }
    const request = parsed.output;
    const reply = await withDaemon<object>(async (client) => {
      if (request.operation === "open") return open(client, request);
      if (request.operation === "pending") return pending(client, request);
      return { delivery: await client.call("delivery.acknowledge", request) };
    });
    printJson({ operation: request.operation, ...reply }, 0);
  },
});

async function pending(client: DaemonClient, of: HarnessSession) {
  const bound = await boundThreads(client, of);
  const lists = await Promise.all(
    bound.map(async ({ binding: { id: bindingId, threadId } }) =>
      Promise.all(
        (await client.call("delivery.pending", { bindingId })).map(async ({ delivery, message }) => {
          const wanted = { threadId, messageId: message.id, route: "adapter" } as const;
          const { text } = await client.call("delivery.handOver", wanted);
          return { threadId, bindingId, deliveryId: delivery.id, delivery, message, text };
        }),
      ),
    ),
  );
  return {
    deliveries: lists.flat().sort((a, b) => a.message.sentAt.localeCompare(b.message.sentAt)),
    pendingThreadIds: bound.flatMap(({ thread }) => (thread.status === "pending" ? thread.id : [])),
  };
}

/** One session has one Thread for each workflow and branch, which each further request revises. */
async function open(client: DaemonClient, request: Open) {
  const { harness, harnessSessionId, workflow, title, addressedAnnotationIds } = request;
  const cwd = path.resolve(request.cwd);
  const [workspace, text, bound] = await Promise.all([
    readWorkspace(cwd),
    request.content === undefined ? openDiff(cwd).then((diff) => diff.text) : { content: request.content },
    boundThreads(client, request),
  ]);
  const own = bound.findLast(({ thread }) => isSame(thread, workflow, workspace));
  const reply = ({ id: bindingId, threadId }: Binding, approvedRetry: boolean) => ({
    threadId,
    bindingId,
    approvedRetry,
    manualOpenCommand: approvedRetry ? undefined : `cueloop ${threadId}`,
  });

  if (!own) {
    const meta = { workflow, cwd, title, agent: harness, agentSessionId: harnessSessionId };
    const artifact = { type: workflow, ...text, meta };
    const { id } = await client.call("session.create", { workspace, artifact, view: "summary" });
    return reply(await client.call("harness.bind", { threadId: id, harness, harnessSessionId }), false);
  }
  const { binding, thread } = own;
  if (await passesAgain(client, binding, thread, text.content)) return reply(binding, true);
  const { id } = thread;
  const isRepeat = !thread.message && (await client.call("session.content", { id })).content === text.content;
  if (!isRepeat)
    await client.call("session.submitRevision", { id, ...text, addressedAnnotationIds, view: "summary" });
  return reply(binding, false);
}

function isSame(
  { artifact, workspace }: ThreadSummary,
  workflow: string,
  { repoRoot, branch }: Workspace,
): boolean {
  return artifact.type === workflow && workspace.repoRoot === repoRoot && workspace.branch === branch;
}

async function passesAgain(
  client: DaemonClient,
  { id }: Binding,
  { message }: ThreadSummary,
  content: string,
) {
  if (message?.outcome !== "approved") return false;
  try {
    return await client.call("harness.consumeApprovedRetry", {
      bindingId: id,
      messageId: message.id,
      content,
    });
  } catch (error) {
    if (errorCode(error) === "invalid_state") return false;
    throw error;
  }
}
