import fs from "node:fs";
import { isatty } from "node:tty";
import type { DaemonClient } from "@cueloop/client";
import { packThread, unpackThread } from "@cueloop/review/share-blob";
import { CueloopError, errorCode, errorMessage, type Thread, type ThreadDiscussion } from "@cueloop/schema";
import { command, usageError } from "../command.ts";
import { withDaemon } from "../connect.ts";
import { print, printBytes, say } from "../output.ts";
import { nameOf, readBytes } from "../read-text.ts";

export const exportThread = command({
  summary: "Write a Thread as a share blob, for someone else to import",
  args: ["ID"],
  details: "The blob holds the code under review and every comment, and is not encrypted.",
  flags: { output: { value: "FILE", short: "o", help: "where to write it; stdout if left out" } },
  examples: ["cueloop export $id --output review.cueloop"],
  async run({ flags: { output = "-" }, args: [id = ""] }) {
    if (output === "-" && isatty(1))
      throw usageError("A share blob is not text.", "Give --output FILE, or redirect it.");
    const { blob, left } = packThread(await withDaemon((client) => client.call("session.get", { id })));
    if (left.length > 0) say(`cueloop: To fit in 1 MiB, this leaves out ${left.join(" and ")}.`);
    if (output === "-") return printBytes(blob);
    try {
      fs.writeFileSync(output, blob, { mode: 0o600 });
    } catch (cause) {
      throw new CueloopError("unwritable", `Cannot write ${output}: ${errorMessage(cause)}`, {
        hint: "Give a file in a folder that you can write to.",
        cause,
      });
    }
  },
});

export const importThread = command({
  summary: "Read a share blob; if its Thread is here already, merge the comments",
  args: ["FILE | -"],
  details: "Prints the Thread's id.",
  flags: { author: { value: "NAME", help: "who wrote the merged comments that name nobody" } },
  examples: ["cueloop import review.cueloop --author security"],
  async run({ flags: { author }, args: [file = ""] }) {
    const thread = unpackThread(await readBytes(file), nameOf(file));
    const { id } = thread;
    await withDaemon(async (client) => {
      const here = await client.call("session.get", { id, view: "discussion" }).catch((error: unknown) => {
        if (errorCode(error) === "not_found") return undefined;
        throw error;
      });
      if (here) await merge(client, here, thread, author);
      else await client.call("session.import", { thread, view: "summary" });
    });
    print(id);
  },
});

async function merge(
  client: DaemonClient,
  here: ThreadDiscussion,
  thread: Thread,
  author?: string,
): Promise<void> {
  const known = new Set(here.annotations.map((annotation) => annotation.id));
  // A Thread with its verdict takes no change, which matters only if there is one to make.
  if (here.status === "resolved" && thread.annotations.every((annotation) => known.has(annotation.id)))
    return;
  const merged = await client.call("session.mergeShared", {
    id: here.id,
    annotations: thread.annotations.map((annotation) => ({ author, ...annotation })),
    participants: thread.participants,
    removals: removalsIn(thread),
    view: "discussion",
  });
  const added = merged.annotations.filter((annotation) => !known.has(annotation.id)).length;
  say(`Comments merged: ${added} added, ${known.size + added - merged.annotations.length} removed.`);
}

/** A removal that was undone there is none. */
function removalsIn({ history, annotations }: Thread) {
  const standing = new Set(annotations.map(({ id }) => id));
  return (history?.entries ?? []).flatMap((entry) =>
    entry.type === "comment-removed" && !standing.has(entry.annotationId) ? entry : [],
  );
}
