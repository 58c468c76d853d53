/** Opens Threads as a front end does, with the pure transitions of `@cueloop/review` in place of the daemon. */
import * as review from "@cueloop/review/internal";
import { createTwoFilesPatch } from "diff";
import { ContentLoader } from "../src/content/loader.ts";

let ids = 0;
export const context = {
  texts: review.inlineTexts,
  now: "2026-01-01T00:00:00.000Z",
  newId: (prefix) => `${prefix}_${ids++}`,
};
const workspace = { repoRoot: "/shop", branch: "main" };
const textOf = (lines) => lines.map((line) => `${line}\n`).join("");

export const numbered = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}`);

/** `files` maps a path to its lines before and after. */
export function diffOf(files) {
  const contents = Object.entries(files).map(([path, [before, after]]) => ({
    path,
    oldContents: textOf(before),
    newContents: textOf(after),
    status: "modified",
  }));
  const patches = contents.map(({ path, oldContents, newContents }) =>
    createTwoFilesPatch(`a/${path}`, `b/${path}`, oldContents, newContents, "", "", { context: 3 }),
  );
  return { type: "diff", content: patches.join(""), files: contents, meta: {} };
}

export const aDiff = (files) => review.createThread({ workspace, artifact: diffOf(files) }, context);
export const aPlan = (content) =>
  review.createThread({ workspace, artifact: { type: "plan", content, meta: {} } }, context);
export const workingCopyOf = (record) => review.toThread(record, context.texts).workingCopy;

export function comment(record, fields) {
  const annotation = { id: context.newId("a"), kind: "comment", body: "Why?", ...fields };
  return review.annotate(record, { annotation, by: { role: "owner" } }, context);
}

export const requestChanges = (record) =>
  review.sendMessage(record, { outcome: "changes_requested", summary: "" }, context);

/** With no `scope`, the Thread is shown as it opens. */
export function load(record, scope) {
  const thread = review.toDiscussion(record, context.texts);
  const loader = new ContentLoader({
    thread: async () => thread,
    async content({ revision = thread.revision, workingCopy }) {
      const contentId = workingCopy ? thread.workingCopyId : thread.rounds[revision - 1].contentId;
      return { contentId, content: context.texts.get(contentId) };
    },
  });
  return loader.load(scope && { scope, round: thread.revision });
}
