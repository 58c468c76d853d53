/** The tools that an agent asks for a review with. None gives a verdict: that is the person's alone. */
import { randomBytes } from "node:crypto";
import type { DaemonClient } from "@cueloop/client";
import { groupComments, isOpen } from "@cueloop/review";
import { authorName, formatLocation } from "@cueloop/review/internal";
import { type Annotation, CueloopError, type ThreadSummary } from "@cueloop/schema";
import { AGENT_AUTHOR, ArtifactTypeSchema } from "@cueloop/schema/internal";
import type { McpServer } from "@modelcontextprotocol/server";
import * as v from "valibot";
import type { ReviewHost } from "./review-host.ts";
import { addTool, described, ThreadId } from "./tool.ts";

/** A comment on a whole generated file must not fill the agent's context with it. */
const MAX_QUOTE_CHARS = 2000;

const optionalText = (description: string) => v.optional(described(v.string(), description));
const optionalFlag = (description: string) => v.optional(described(v.boolean(), description), false);
const optionalList = (description: string) => v.optional(described(v.array(v.string()), description), []);

const GIVEN_TEXT = {
  file: optionalText("The path of the document or patch. Prefer this to content."),
  content: optionalText("The text itself, if it is in no file."),
};

function opened({ thread, shown, warnings }: Awaited<ReturnType<ReviewHost["open"]>>) {
  const { id, title, revision, status } = thread;
  return {
    id,
    title,
    revision,
    status,
    shown,
    ...(warnings?.length && { warnings }),
    next: nextStep(thread),
  };
}

/** An agent that cueloop can reach has no need to wait, and takes no prompt while it does. */
function nextStep({ status, agent }: ThreadSummary): string {
  if (status === "resolved")
    return "Nothing has changed since the verdict, so it stands. Call wait_for_verdict.";
  return agent ? "End your turn now. The verdict will come to you as a message." : "Call wait_for_verdict.";
}

export function addReviewTools(mcp: McpServer, client: DaemonClient, host: ReviewHost): void {
  addTool(mcp, "open_review", {
    title: "Ask for a review",
    description:
      "Asks the user to review your work. By default that is the uncommitted changes of the git work tree, " +
      "untracked files included. Opening the same thing again continues its review. Its result says what to do next.",
    input: v.strictObject({
      type: v.optional(described(ArtifactTypeSchema, "All but a diff need file or content."), "diff"),
      ...GIVEN_TEXT,
      cwd: optionalText("The absolute path of the folder that you work in. By default, this server's."),
      title: optionalText("What the user's inbox calls it."),
      revision: optionalText("For a diff from git: REV, A..B or A...B. By default, HEAD."),
      staged: optionalFlag("For a diff from git: only what is staged."),
      base: optionalFlag("For a diff from git: all since this branch left the default branch, or revision."),
      paths: optionalList("For a diff from git: only these paths."),
    }),
    run: async (request, { env }) => opened(await host.open(request, env)),
  });

  addTool(mcp, "submit_revision", {
    title: "Submit a revision",
    description:
      "Starts the next round of a review, once you have made the changes. With no file or content, it reads the " +
      "same work tree or file again. Its result says what to do next.",
    input: v.strictObject({
      id: ThreadId,
      ...GIVEN_TEXT,
      addressed: optionalList("The annotation ids of the comments that you addressed, and no others."),
    }),
    async run({ id, ...revision }, { env }) {
      const { annotations } = await client.call("session.get", { id, view: "discussion" });
      const unknown = revision.addressed.find((wanted) => !annotations.some((each) => each.id === wanted));
      if (unknown !== undefined) throw noSuchComment(id, unknown);
      return opened(await host.revise(id, revision, env));
    },
  });

  addTool(mcp, "read_comments", {
    title: "Read a review's comments",
    description:
      "Gives a review's state and its comments, each with its place and replies. It does not wait.",
    input: v.strictObject({ id: ThreadId, all: optionalFlag("Also the comments that have been addressed.") }),
    readOnly: true,
    async run({ id, all }) {
      const thread = await client.call("session.get", { id, view: "discussion" });
      const said = ({ author, body }: Annotation) => ({
        author: author === undefined ? "reviewer" : authorName(author, thread.participants),
        body,
      });
      const comments = groupComments(thread.annotations).map((comment) => {
        const { root, replies } = comment;
        return {
          id: root.id,
          open: isOpen(comment),
          place: root.location && formatLocation(root.location),
          side: thread.artifact.type === "diff" ? root.location?.side : undefined,
          outdated: root.orphan,
          quote: root.anchor.quote.slice(0, MAX_QUOTE_CHARS).toWellFormed(),
          ...said(root),
          replies: replies.map(said),
        };
      });
      const { title, revision, status, message } = thread;
      const shown = comments.filter(({ open }) => all || open);
      return { id, title, revision, status, outcome: message?.outcome, comments: shown };
    },
  });

  addTool(mcp, "answer_comment", {
    title: "Answer a comment",
    description:
      "Replies to one comment, to explain or to ask. It works after a verdict too, and needs no revision.",
    input: v.strictObject({
      id: ThreadId,
      comment: described(v.string(), "The comment's annotation id."),
      body: described(v.pipe(v.string(), v.regex(/\S/, "The reply is empty")), "Your reply."),
    }),
    async run({ id, comment, body }) {
      const { annotations } = await client.call("session.get", { id, view: "discussion" });
      if (!annotations.some((each) => each.id === comment)) throw noSuchComment(id, comment);
      const annotation = {
        id: `a_${randomBytes(6).toString("hex")}`,
        replyTo: comment,
        author: AGENT_AUTHOR,
        body,
      };
      await client.call("session.comment", { id, annotation, view: "summary" });
      return { id, reply: annotation.id };
    },
  });
}

function noSuchComment(id: string, comment: string): CueloopError {
  return new CueloopError("not_found", `Review ${id} has no comment ${comment}.`, {
    hint: "read_comments gives their ids.",
  });
}
