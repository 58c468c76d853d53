import { isatty } from "node:tty";
import type { DaemonClient } from "@cueloop/client";
import { packThread, unpackThread } from "@cueloop/review/share-blob";
import { errorCode, type Thread, type ThreadDiscussion } from "@cueloop/schema";
import { command, usageError } from "../command.ts";
import { withDaemon } from "../connect.ts";
import { print, printBytes, printJson, say, warn } from "../io/output.ts";
import { nameOf, readBytes } from "../io/read-text.ts";
import { threadIdOf } from "../review/thread-name.ts";
import { writePrivateFile } from "../io/write-file.ts";

export const exportThread = command({
  summary: "Write a review as a share blob, for someone else to import",
  args: ["REVIEW"],
  details: "The blob holds the code under review and every comment, and is not encrypted.",
  flags: { output: { value: "FILE", short: "o", help: "where to write it; stdout if left out" } },
  examples: ["cueloop export $id --output review.cueloop"],
  async run({ flags: { output = "-" }, args: [name = ""] }) {
    if (output === "-" && isatty(1))
      throw usageError("A share blob is not text.", "Give --output FILE, or redirect it.");
    const thread = await withDaemon(async (client) =>
      client.call("session.get", { id: await threadIdOf(client, name) }),
    );
    const { blob, left } = packThread(withOwnIds(thread));
    if (left.length > 0) warn(`To fit in 1 MiB, this leaves out ${left.join(" and ")}.`);
    if (output === "-") return printBytes(blob);
    writePrivateFile(output, blob);
  },
});

/** A machine's name means nothing to whoever imports the Thread, so its ids are written as that machine has them. */
function withOwnIds(thread: Thread): Thread {
  const { id, parentSessionId } = thread;
  return { ...thread, id: ownId(id), parentSessionId: parentSessionId && ownId(parentSessionId) };
}

const ownId = (id: string) => id.slice(id.indexOf("/") + 1);

/** Finds the Thread on this machine, or else among those that are listed from the others. */
async function findExported(client: DaemonClient, id: string): Promise<ThreadDiscussion | undefined> {
  try {
    return await client.call("session.get", { id, view: "discussion" });
  } catch (error) {
    if (errorCode(error) !== "not_found") throw error;
  }
  const listed = await client.call("session.list", { view: "summary", machines: true });
  const remote = listed.find((thread) => ownId(thread.id) === id);
  return remote && client.call("session.get", { id: remote.id, view: "discussion" });
}

export const importThread = command({
  summary: "Read a share blob; if its review is here already, merge the comments",
  args: ["FILE | -"],
  details: "Prints the review's id.",
  flags: {
    author: { value: "NAME", help: "who wrote the merged comments that name nobody" },
    json: { help: "print id, merged, and how many comments were added and removed" },
  },
  examples: ["cueloop import review.cueloop --author security"],
  async run({ flags: { author, json }, args: [file = ""] }) {
    const thread = unpackThread(await readBytes(file), nameOf(file));
    const { id, merged } = await withDaemon(async (client) => {
      const here = await findExported(client, thread.id);
      if (here) return { id: here.id, merged: await merge(client, here, thread, author) };
      await client.call("session.import", { thread, view: "summary" });
      return { id: thread.id, merged: undefined };
    });
    const { added = thread.annotations.length, removed = 0 } = merged ?? {};
    if (json) return printJson({ id, merged: merged !== undefined, added, removed });
    if (merged) say(`Comments merged: ${added} added, ${removed} removed.`);
    print(id);
  },
});

async function merge(
  client: DaemonClient,
  here: ThreadDiscussion,
  thread: Thread,
  author?: string,
): Promise<{ added: number; removed: number }> {
  const known = new Set(here.annotations.map((annotation) => annotation.id));
  // A Thread with its verdict takes no change, which matters only if there is one to make.
  if (here.status === "resolved" && thread.annotations.every((annotation) => known.has(annotation.id)))
    return { added: 0, removed: 0 };
  const merged = await client.call("session.mergeShared", {
    id: here.id,
    annotations: thread.annotations.map((annotation) => ({ author, ...annotation })),
    participants: thread.participants,
    removals: removalsIn(thread),
    view: "discussion",
  });
  const added = merged.annotations.filter((annotation) => !known.has(annotation.id)).length;
  return { added, removed: known.size + added - merged.annotations.length };
}

/** A removal that was undone there is none. */
function removalsIn({ history, annotations }: Thread) {
  const standing = new Set(annotations.map(({ id }) => id));
  return (history?.entries ?? []).flatMap((entry) =>
    entry.type === "comment-removed" && !standing.has(entry.annotationId) ? entry : [],
  );
}
