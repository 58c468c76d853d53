/** A comment can offer text to put in place of what it quotes, in a fenced block marked `suggestion`. */
import type { Anchor, Annotation } from "@cueloop/schema";
import { holdsQuote } from "./anchor.ts";
import { BLOCK_MARKER } from "../markdown/blocks.ts";
import { linesAt, type Version } from "./version.ts";

const FENCE_LINE = /(?<=^|\n)(`{3,})(suggestion)?[ \t]*(?=\r?(?:\n|$))/g;

/** Finds the first suggestion block and the text between its fences. Returns undefined when there is no closed block. */
function findSuggestion(body: string): { start: number; end: number; text: string } | undefined {
  let opening: { start: number; ticks: number } | undefined;
  for (const { 0: line, 1: ticks = "", 2: label, index } of body.matchAll(FENCE_LINE)) {
    if (label) opening ??= { start: index, ticks: ticks.length };
    else if (opening && ticks.length >= opening.ticks) {
      const { start } = opening;
      return { start, end: index + line.length, text: body.slice(body.indexOf("\n", start) + 1, index) };
    }
  }
  return undefined;
}

/** Wraps `text` in a fence that is longer than any fence inside it. `text` must be empty or end in a line feed. */
export function fenced(language: string, text: string): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text}${fence}`;
}

/**
 * Returns the suggested text without its last line feed. An empty string means that the quoted text should be removed.
 */
export function suggestionIn(body: string): string | undefined {
  return findSuggestion(body)?.text.replace(/\r?\n$/, "");
}

/** Returns whether the body says anything besides its suggestion. */
export function hasWordsBesideSuggestion(body: string): boolean {
  const { start = 0, end = 0 } = findSuggestion(body) ?? {};
  return (body.slice(0, start) + body.slice(end)).trim() !== "";
}

/** Replaces the quoted words within their lines. Where the words are there twice, the text around the quote decides. */
export function withQuoteReplaced(
  lines: string,
  { quote, prefix, suffix }: Anchor,
  replacement: string,
): string {
  const lead = prefix.slice(prefix.lastIndexOf("\n") + 1);
  const trail = suffix.replace(/\n.*/s, "");
  const [before, words, after] = lines.includes(lead + quote + trail)
    ? [lead, quote, trail]
    : ["", quote.trim(), ""];
  return lines.replace(before + words + after, () => before + replacement + after);
}

/** Returns the body with `replacement` as its suggestion, in place of any that it had. */
export function withSuggestion(body: string, replacement: string): string {
  const block = fenced("suggestion", replacement && `${replacement}\n`);
  const old = findSuggestion(body);
  if (old) return body.slice(0, old.start) + block + body.slice(old.end);
  return body.trim() === "" ? block : `${body.trimEnd()}\n\n${block}`;
}

/**
 * For a comment on part of a line, returns the whole lines around the quoted words. Returns undefined for any other
 * comment.
 */
export function linesAroundSpan(
  { anchor, location, orphan, lineChanged }: Annotation,
  version: Version,
): string | undefined {
  const lines = location && !orphan ? linesAt(version, location)?.join("\n") : undefined;
  const words = anchor.quote.trim();
  const isPart = lines?.includes(words) || isElementAsWritten(anchor, lineChanged);
  if (lines === undefined || words === "" || !isPart) return undefined;
  // A block's text leaves out its marker, and is still the whole block.
  const bare = version.content.kind === "document" ? lines.replace(BLOCK_MARKER, "") : lines;
  return bare.trim() === words || lines.trim() === words ? undefined : lines;
}

/**
 * Returns the present text of a comment's lines when they have been edited since it was written, and otherwise
 * undefined.
 */
export function editedLines(
  { anchor, location, orphan, lineChanged }: Annotation,
  version: Version,
): string | undefined {
  if (isElementAsWritten(anchor, lineChanged)) return undefined;
  const lines = location && !orphan ? linesAt(version, location)?.join("\n") : undefined;
  return lines === undefined || holdsQuote(lines, anchor.quote) ? undefined : lines;
}

/** A comment on a prototype's element quotes the text that the element shows, which its source may spell differently. */
function isElementAsWritten({ selector }: Annotation["anchor"], lineChanged: boolean | undefined): boolean {
  return selector !== undefined && !lineChanged;
}
