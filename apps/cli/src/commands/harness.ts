/** The whole loop for an adapter that would rather run a command than hold a socket. */
import path from "node:path";
import type { DaemonClient } from "@cueloop/client";
import type { Params } from "@cueloop/protocol";
import { describeIssue, IdSchema } from "@cueloop/schema/internal";
import * as v from "valibot";
import { openSource, printWarnings } from "../review/sources.ts";
import { command, usageError } from "../command.ts";
import { withDaemon } from "../connect.ts";
import { printJson } from "../io/output.ts";
import { readText } from "../io/read-text.ts";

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

async function pending(client: DaemonClient, of: Params<"harness.bindingsForSession">) {
  const bindings = await client.call("harness.bindingsForSession", of);
  const threads = await Promise.all(
    bindings.map(({ threadId }) => client.call("session.get", { id: threadId, view: "summary" })),
  );
  const lists = await Promise.all(
    bindings.map(async ({ id: bindingId, threadId }) =>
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
    pendingThreadIds: threads.flatMap((thread) => (thread.status === "pending" ? thread.id : [])),
  };
}

/** One session has one Thread for each workflow and branch, which each further request revises. */
async function open(client: DaemonClient, request: Open) {
  const { harness, harnessSessionId, workflow, content, title, addressedAnnotationIds } = request;
  const { thread, binding, warnings } = await openSource(client, {
    source:
      content === undefined
        ? { kind: "git" }
        : { kind: "stdin", type: workflow, content, encoding: "verbatim" },
    cwd: path.resolve(request.cwd),
    meta: { workflow, title, agent: harness, agentSessionId: harnessSessionId },
    thread: "by-session",
    bindTo: { type: "session", harness, harnessSessionId },
    addressedAnnotationIds,
    view: "summary",
  });
  printWarnings(warnings);
  // The Thread keeps its verdict only when an approved plan has been let through once more.
  const approvedRetry = thread.status === "resolved";
  const manualOpenCommand = approvedRetry ? undefined : `cueloop ${thread.id}`;
  return { threadId: thread.id, bindingId: binding?.id, approvedRetry, manualOpenCommand };
}
