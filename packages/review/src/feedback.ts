/** The Markdown document that tells an agent what its reviewer wants. It holds no control codes. */
import { type Annotation, type Outcome, printable, printableLine } from "@cueloop/schema";
import { shellWord } from "@cueloop/schema/internal";
import { type Heading, headingsOf } from "./blocks.ts";
import { authorName, type Comment, formatLocation, groupComments, isOpen } from "./comments.ts";
import { documentPath, isMarkdown } from "./content.ts";
import type { Texts } from "./context.ts";
import { renderEdits } from "./feedback-edits.ts";
import { currentRevision, type ThreadRecord } from "./record.ts";
import { editedLines, linesAroundSpan, suggestionIn } from "./suggestion.ts";
import { readVersion, type Version } from "./version.ts";

/** A comment on a whole generated file must not fill the agent's context with it. */
const MAX_QUOTE_LINES = 40;
const MAX_QUOTE_LINE_CHARS = 1000;

interface Words {
  outcome: Outcome;
  summary: string;
  actionBodies?: Record<string, string>;
}

export function renderFeedback(record: ThreadRecord, words: Words, texts: Texts): string {
  const approved = words.outcome === "approved";
  const comments = groupComments(record.annotations).filter(isOpen).toSorted(byPlace);
  const parts = [`# Review: ${approved ? "Approved" : "Changes requested"}`, words.summary.trim()];

  const edits = renderEdits(record, texts);
  parts.push(...edits);

  if (comments.length === 0) {
    if (edits.length === 0) parts.push("_The reviewer left no annotations or edits._");
  } else {
    const version = readVersion(record, currentRevision(record), texts);
    const headings =
      isMarkdown(record.type) && version.content.kind === "document" ? headingsOf(version.content.lines) : [];
    parts.push(
      `## Annotations (${comments.length})`,
      instruction(record, approved),
      ...comments.flatMap((comment, index) =>
        renderComment(index + 1, comment, record, { headings, version }, words),
      ),
    );
  }
  if (!approved) parts.push("## Reporting what you addressed", ...howToReport(record, comments));
  return `${printable(parts.filter(Boolean).join("\n\n"))}\n`;
}

function byPlace({ root: { location: a } }: Comment, { root: { location: b } }: Comment): number {
  const [pathA, pathB] = [a?.path ?? "", b?.path ?? ""];
  return pathA === pathB ? (a?.line ?? 0) - (b?.line ?? 0) : pathA < pathB ? -1 : 1;
}

function instruction({ type, workspace }: ThreadRecord, approved: boolean): string {
  const order = approved ? "You may go ahead. Address each of these as you do." : "Address each of these.";
  if (type !== "diff") return order;
  const sides = "The new side is a file after your change; the old side is the file before it.";
  return `${order} Paths are relative to ${printableLine(workspace.repoRoot)}. ${sides}`;
}

function renderComment(
  number: number,
  { root, replies }: Comment,
  record: ThreadRecord,
  { headings, version }: { headings: Heading[]; version: Version },
  { actionBodies = {} }: Words,
): string[] {
  const said = ({ author, body }: Annotation, unnamed = "") => {
    const name = author === undefined ? unnamed : authorName(author, record.participants);
    return (name && `${printableLine(name)}: `) + expandActions(body, actionBodies);
  };
  const kind = root.kind.charAt(0).toUpperCase() + root.kind.slice(1);
  const replyLines = replies.map((reply) => `- ${said(reply, "reviewer").replaceAll("\n", "\n  ")}`);
  const around = linesAroundSpan(root, version);
  const edited = editedLines(root, version);
  const replaced = around === undefined && root.location ? "lines" : "words";
  return [
    printableLine(`### ${number}. ${kind}${where(root, record, headings)}`),
    root.anchor.quote && blockQuote(root.anchor.quote),
    around === undefined ? "" : `These words are part of:\n\n${blockQuote(around)}`,
    edited === undefined ? "" : `The text there now reads:\n\n${blockQuote(edited)}`,
    said(root),
    root.anchor.quote && suggestionIn(root.body) !== undefined
      ? `The suggestion block is the text to put in place of the quoted ${replaced}. An empty one removes them.`
      : "",
    replies.length > 0 ? ["Replies:", ...replyLines].join("\n") : "",
    `annotation id: ${printableLine(root.id)}`,
  ];
}

function where(
  { location, anchor, orphan }: Annotation,
  { type }: ThreadRecord,
  headings: Heading[],
): string {
  const line = location?.line;
  const heading = line === undefined || orphan ? undefined : headings.findLast((above) => above.line <= line);
  const section = anchor.selector ?? (heading && `§ ${heading.text}`);
  const side = line === undefined ? " (whole file)" : type === "diff" ? ` (${location?.side} side)` : "";
  if (!location && !section && !anchor.quote) return " on the whole review";
  return [
    section && ` (${section})`,
    location && ` ${orphan ? "last seen at" : "at"} ${formatLocation(location)}${side}`,
    orphan && " [outdated: this text is not in the current revision]",
  ]
    .filter(Boolean)
    .join("");
}

export function blockQuote(quote: string): string {
  const lines = quote.split(/\r?\n/);
  const left = lines.length - MAX_QUOTE_LINES;
  const shown = left > 1 ? [...lines.slice(0, MAX_QUOTE_LINES), `… and ${left} more lines`] : lines;
  const clip = (line: string) =>
    line.length > MAX_QUOTE_LINE_CHARS ? `${line.slice(0, MAX_QUOTE_LINE_CHARS).toWellFormed()}…` : line;
  return shown.map((line) => (line === "" ? ">" : `> ${clip(line)}`)).join("\n");
}

function expandActions(body: string, actions: Record<string, string>): string {
  // Code is left alone, so that a path in a suggestion is not taken for an action. A run of backticks opens it
  // only if one of the same length follows.
  const lastRuns = new Map(Array.from(body.matchAll(/`+/g), (run) => [run[0], run.index]));
  let fence: string | undefined;
  return body.replace(/`+|(?<=^|\s)\/([\w-]+)(?![\w/-])/g, (word, name: string | undefined, at: number) => {
    if (name !== undefined) return !fence && Object.hasOwn(actions, name) ? (actions[name] ?? word) : word;
    if (word === fence) fence = undefined;
    else if (!fence && lastRuns.get(word) !== at) fence = word;
    return word;
  });
}

function howToReport({ id, type, meta, source }: ThreadRecord, comments: Comment[]): string[] {
  // Text that came with no file has none to be saved in: one of that name may be something else.
  const path = source?.kind === "file" ? source.path : source ? undefined : documentPath(type, meta);
  const ids = comments.map(({ root }) => root.id);
  const isTakenAgain = source?.kind === "git" || source?.kind === "pr";
  const submit = [
    `cueloop session submit-revision ${id}`,
    !isTakenAgain && `--content-file ${path === undefined ? "FILE" : shellWord(path)}`,
    ids.length > 0 && `--addressed ${shellWord(ids.join(","))}`,
    "--view summary",
  ];
  const first = isTakenAgain
    ? `Make the changes, ${source.kind === "pr" ? "push them, " : ""}then run this. It takes the diff again and waits for the next verdict.`
    : `Save the revised ${type} ${path === undefined ? "in a new FILE" : `as ${printableLine(path)}`}, then run this. It submits it and waits for the next verdict.`;
  return [
    ids.length > 0 ? `${first} List only the annotations that you addressed.` : first,
    `    ${printableLine(submit.filter(Boolean).join(" "))}\n    cueloop wait ${id}`,
    ids.length > 0 ? "To answer an annotation, run this between those two:" : "",
    ids.length > 0
      ? `    cueloop session annotate ${id} --reply-to ANNOTATION_ID --author agent --body TEXT --view summary`
      : "",
  ];
}
