/** The verbs that take a Thread through its life. */
import path from "node:path";
import { errorCode } from "@cueloop/schema";
import { ARTIFACT_TYPES, OUTCOMES } from "@cueloop/schema/internal";
import { ADDRESSED_FLAG, addressedIds } from "../../review/addressed.ts";
import { openSource, printWarnings, readInput, reviseSource } from "../../review/sources.ts";
import { command, usageError } from "../../command.ts";
import { printJson, say, warn } from "../../io/output.ts";
import { callMethod, CHANGE_FLAGS, connectAs, getThread, printCall } from "./call.ts";

export const create = command({
  summary: "Start a new review",
  flags: {
    type: { value: "TYPE", choices: ARTIFACT_TYPES, help: "what it is; a plan by default" },
    "content-file": { value: "FILE", help: "what to review; stdin if left out" },
    title: { value: "TEXT", help: "what the inbox calls it" },
    cwd: { value: "FOLDER", help: "the folder that it belongs to" },
    agent: { value: "NAME", help: "the agent that wrote it" },
    "agent-session-id": { value: "ID", help: "that agent's own session" },
    "plan-path": { value: "FILE", help: "where the feedback says the plan is" },
    "prototype-path": { value: "FILE", help: "where the feedback says the prototype is" },
    "notes-file": { value: "FILE", help: "the agent's own remarks, as JSON: [{path, body}]" },
    snapshot: { help: "keep a diff as it is given; otherwise it follows the work tree" },
    ...CHANGE_FLAGS,
  },
  examples: ["cueloop session create --type plan --content-file plan.md"],
  async run({ flags }) {
    const type = flags.type ?? "plan";
    const cwd = path.resolve(flags.cwd ?? ".");
    const source = await readInput(type, flags["content-file"] ?? "-");
    const {
      title,
      agent,
      "agent-session-id": agentSessionId,
      "plan-path": planPath,
      "prototype-path": prototypePath,
    } = flags;
    const meta = { title, agent, agentSessionId, planPath, prototypePath, snapshot: flags.snapshot };
    const { addNotes, readNotes } = await import("./notes.ts");
    const notes = flags["notes-file"] === undefined ? [] : await readNotes(flags["notes-file"]);
    const request = { source, cwd, meta, thread: "standalone", view: flags.view } as const;
    const { thread, warnings } = await connectAs(flags, (client) =>
      openSource(client, request, flags["request-key"]),
    );
    printWarnings(warnings);
    if (notes.length > 0) await connectAs(flags, (client) => addNotes(client, thread.id, notes));
    printJson(notes.length > 0 ? await callMethod(flags, "session.get", { id: thread.id }) : thread);
    const [{ canShowScreen, howToOpen }, { openSurface }] = await Promise.all([
      import("../../io/screens.ts"),
      import("../../surface/open-surface.ts"),
    ]);
    if (await canShowScreen()) return say(howToOpen(thread.id));
    say(await connectAs(flags, (client) => openSurface(client, { id: thread.id, title })));
  },
});

export const sendMessage = command({
  summary: "Give the verdict, or follow it up",
  args: ["REVIEW"],
  details:
    "After a verdict, it sends one more message with the new comments, the new summary or the changed verdict.\n" +
    "The agent whose work is under review is refused.",
  flags: {
    outcome: { value: "OUTCOME", choices: OUTCOMES, help: "the verdict" },
    summary: { value: "TEXT", help: "what to say above the comments" },
    "allow-stale": { help: "approve a diff though it could not be brought up to date" },
    ...CHANGE_FLAGS,
  },
  examples: ['cueloop session send-message $id --outcome changes_requested --summary "Nearly there"'],
  async run({ flags, args: [id = ""] }) {
    const { outcome } = flags;
    if (!outcome) throw usageError("A verdict needs --outcome.", "Use approved or changes_requested.");
    const actions = (await import("../../review/actions.ts")).readActions();
    const actionBodies = Object.fromEntries(actions.map(({ name, body }) => [name, body]));
    await printCall(flags, "session.sendMessage", {
      id,
      outcome,
      summary: flags.summary,
      actionBodies,
      followUp: true,
      allowStale: flags["allow-stale"],
      via: "command",
    });
  },
});

export const submitRevision = command({
  summary: "Start the next round",
  args: ["REVIEW"],
  details:
    "Without --content-file, it takes the same diff, pull request or file again, and failing those reads stdin.",
  flags: {
    "content-file": { value: "FILE", help: "the revised text, or - for stdin" },
    ...ADDRESSED_FLAG,
    ...CHANGE_FLAGS,
  },
  examples: ["cueloop session submit-revision $id --content-file plan.md --addressed a_3f9c2d1e0b7a"],
  async run({ flags, args: [name = ""] }) {
    const thread = await getThread(flags, name, "discussion");
    const { id } = thread;
    for (const unknown of addressedIds(flags).filter(
      (given) => !thread.annotations.some((known) => known.id === given),
    )) {
      warn(
        `This review has no comment ${unknown}. See their ids with: cueloop session get ${id} --view discussion`,
      );
    }
    async function revise(file: string | undefined) {
      const from = file === undefined ? undefined : await readInput(thread.artifact.type, file);
      const request = { id, from, addressedAnnotationIds: addressedIds(flags), view: flags.view };
      return connectAs(flags, (client) => reviseSource(client, request, flags["request-key"]));
    }
    const revised = await revise(flags["content-file"]).catch((error: unknown) => {
      if (errorCode(error) === "no_source") return revise("-");
      throw error;
    });
    printWarnings(revised.warnings);
    printJson(revised.thread);
  },
});

export const deleteThread = command({
  summary: "Delete a review",
  args: ["REVIEW"],
  details: "A title must be given whole.",
  flags: CHANGE_FLAGS,
  examples: ["cueloop session delete $id"],
  run: ({ flags, args: [id = ""] }) => printCall(flags, "session.delete", { id }),
});
