import { createTwoFilesPatch } from "diff";
import * as review from "../src/index.ts";

let ids = 0;
export const context = {
  texts: review.inlineTexts,
  now: "2026-01-01T00:00:00.000Z",
  newId: (prefix) => `${prefix}_${ids++}`,
};
export const workspace = { repoRoot: "/repo", branch: "main" };
export const owner = { role: "owner" };
export const text = (lines) => `${lines.join("\n")}\n`;

/** `files` maps a path to its lines before and after. */
export function aDiff(files) {
  const contents = Object.entries(files).map(([path, [before, after]]) => ({
    path,
    oldContents: text(before),
    newContents: text(after),
    status: "modified",
  }));
  const patches = contents.map(({ path, oldContents, newContents }) =>
    createTwoFilesPatch(`a/${path}`, `b/${path}`, oldContents, newContents, "", "", { context: 3 }),
  );
  return { type: "diff", content: patches.join(""), files: contents, meta: {} };
}

export const aPlan = (content) => ({ type: "plan", content, meta: { planPath: "/repo/my plan.md" } });
export const aThread = (artifact, source) => review.createThread({ workspace, artifact, source }, context);

export function comment(record, fields, by = owner) {
  const anchor = fields.quote && { quote: fields.quote, prefix: fields.prefix ?? "", suffix: "" };
  const annotation = { id: `a_${ids++}`, kind: "comment", body: "Why?", anchor, ...fields };
  return review.annotate(record, { annotation, by }, context);
}

export const send = (record, outcome = "changes_requested", more = {}) =>
  review.sendMessage(record, { outcome, summary: "", ...more }, context);
export const feedback = (record, ...verdict) =>
  review.toThread(send(record, ...verdict), context.texts).message.body;
export const at = (path, line, side = "new") => ({ path, line, side });
