/** The verbs that add and remove Annotations. */
import path from "node:path";
import type { Location } from "@cueloop/schema";
import { AGENT_AUTHOR, SIDES } from "@cueloop/schema/internal";
import { callingAgents } from "../../environment/calling-agents.ts";
import { command, usageError, type Values } from "../../command.ts";
import { printJson, warn } from "../../io/output.ts";
import { callMethod, CHANGE_FLAGS, getThread, JSON_FLAG, printCall } from "./call.ts";

const FLAGS = {
  body: { value: "TEXT", help: "the comment" },
  action: { value: "NAME", help: "a canned comment, by its name or number in cueloop actions" },
  file: { value: "PATH", help: "the file in a diff, from the root of the repository" },
  line: { value: "N[-M]", help: "its line or lines; without it, the whole file" },
  side: { value: "SIDE", choices: SIDES, help: "old for removed lines; new by default" },
  quote: { value: "TEXT", help: "the text that it is about" },
  prefix: { value: "TEXT", help: "what comes just before the quote" },
  suffix: { value: "TEXT", help: "what comes just after it" },
  selector: { value: "CSS", help: "the element of a prototype that it is about" },
  "whole-review": { help: "it is about the review as a whole" },
  "reply-to": { value: "ID", help: "the comment that it answers" },
  kind: {
    value: "KIND",
    offers: ["comment", "note"],
    help: "comment (the default), or note for an agent's own remark",
  },
  "annotation-id": { value: "ID", help: "its id; a comment that has this id is replaced" },
  "author-name": { value: "NAME", help: "how to show --author" },
  ...CHANGE_FLAGS,
} as const;

const newAnnotationId = () => `a_${crypto.randomUUID().slice(-12)}`;

export const annotate = command({
  summary: "Add, replace or answer a comment",
  args: ["REVIEW"],
  flags: FLAGS,
  examples: [
    'cueloop session annotate $id --file src/cache.ts --line 3-5 --body "Keep undefined"',
    'cueloop session annotate $id --quote "Drop the table" --body "Back it up first"',
  ],
  async run({ flags, args: [id = ""] }) {
    const { action, quote, prefix, suffix, selector, kind, "reply-to": replyTo } = flags;
    const isAgentsReply = replyTo !== undefined && (await callingAgents()).length > 0;
    const author = flags.author ?? (isAgentsReply ? AGENT_AUTHOR : undefined);
    const canned =
      action === undefined ? undefined : (await import("../../review/actions.ts")).findAction(action).body;
    const body = [canned, flags.body].filter(Boolean).join("\n\n");
    if (!body.trim())
      throw usageError("A comment needs --body or --action.", 'For example: --body "Keep undefined"');
    if ((flags.file ?? flags.line ?? quote ?? selector ?? replyTo ?? flags["whole-review"]) === undefined) {
      throw usageError(
        "A comment needs a place.",
        "Give --file and --line, --quote, --selector, --reply-to or --whole-review.",
      );
    }
    const annotation = {
      id: flags["annotation-id"] ?? newAnnotationId(),
      kind,
      body,
      author,
      replyTo,
      location: await locationOf(id, flags),
      anchor: { quote: quote ?? "", prefix, suffix, selector },
    };
    const thread = await callMethod(flags, "session.annotate", {
      id,
      annotation,
      authorName: flags["author-name"],
      followUp: true,
    });
    printJson(thread);
    if (
      "annotations" in thread &&
      thread.annotations.some((kept) => kept.id === annotation.id && kept.orphan)
    ) {
      warn("That text is not in this revision, so the comment is kept with no place. Try --file and --line.");
    }
  },
});

async function locationOf(id: string, flags: Values<typeof FLAGS>): Promise<Location | undefined> {
  const side = flags.side ?? "new";
  const lines = flags.line === undefined ? {} : parseLines(flags.line);
  if (flags.file === undefined && flags.line === undefined) return undefined;
  if (flags.file !== undefined && !path.isAbsolute(flags.file))
    return { path: path.normalize(flags.file), side, ...lines };

  const { artifact, workspace } = await getThread(flags, id, "summary");
  // A document is its own only file, whatever it is called here.
  if (artifact.type !== "diff") return { path: flags.file ?? "", side, ...lines };
  if (flags.file === undefined)
    throw usageError("In a diff, --line needs --file.", "For example: --file src/cache.ts --line 3");
  return { path: path.relative(workspace.repoRoot, flags.file), side, ...lines };
}

function parseLines(text: string): Pick<Location, "line" | "endLine"> {
  const [, first, last] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? [];
  const [line, endLine] = [Number(first), Number(last ?? first)];
  if (line >= 1 && endLine >= line) return endLine > line ? { line, endLine } : { line };
  throw usageError(
    `--line cannot be "${text}".`,
    "Give a line such as 12, or a range such as 12-15. Lines count from 1.",
  );
}

export const reply = command({
  summary: "Answer a comment as the agent, before or after the verdict",
  args: ["REVIEW", "ANNOTATION", "TEXT"],
  details: "The reviewer's own replies are made with: cueloop session annotate --reply-to",
  flags: { "request-key": CHANGE_FLAGS["request-key"], ...JSON_FLAG },
  examples: ['cueloop session reply $id a_3f9c2d1e0b7a "The caller checks that already."'],
  async run({ flags, args: [id = "", replyTo = "", body = ""] }) {
    if (!body.trim()) throw usageError("The reply is empty.", "Give its text as the last argument.");
    const annotation = { id: newAnnotationId(), author: AGENT_AUTHOR, replyTo, body };
    const thread = await callMethod({ ...flags, view: "summary" }, "session.annotate", { id, annotation });
    printJson({ id: thread.id, reply: annotation.id });
  },
});

export const remove = command({
  summary: "Remove a comment",
  args: ["REVIEW", "ANNOTATION"],
  flags: CHANGE_FLAGS,
  examples: ["cueloop session remove $id a_3f9c2d1e0b7a"],
  run: ({ flags, args: [id = "", annotationId = ""] }) =>
    printCall(flags, "session.removeAnnotation", { id, annotationId, followUp: true }),
});
