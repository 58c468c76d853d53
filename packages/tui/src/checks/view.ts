/** The screen that lists a Thread's checks, with the output of the one under the cursor. */
import type { ThreadSummary } from "@cueloop/schema";
import type { CheckResult } from "@cueloop/schema/internal";
import {
  CHECK_STATUSES,
  checksInOrder,
  describeCheck,
  describeReturns,
  isCheckFailure,
  isCheckUnderWay,
} from "@cueloop/view-model/internal";
import type { ScreenState } from "../screen.ts";
import { border, boxed, footer, noticeRows, overlay } from "../text/frame.ts";
import { type Row, span, type Style, wrapText } from "../text/row.ts";

export interface ChecksState extends ScreenState {
  thread: ThreadSummary;
  checks: CheckResult[];
  /** The name of the check under the cursor. Until the person moves, it is the one that matters most. */
  chosen?: string;
  /** How many rows of the output are below the screen. It opens at its end, where a summary is. */
  rowsBelow: number;
}

const NO_CHECKS =
  "No check has run on this review. Checks run on the diff of a work tree. To add one, put a [[checks]] table with a name and a command in your settings.";

export const chosenCheck = ({ checks, chosen }: ChecksState): CheckResult | undefined =>
  checks.find(({ name }) => name === chosen) ?? checksInOrder(checks)[0];

const listHeight = ({ checks, size }: ChecksState) => Math.min(checks.length, Math.max(1, size.rows >> 2));

export const outputHeight = (state: ChecksState): number =>
  Math.max(1, state.size.rows - 2 - listHeight(state) - (state.checks.length > 0 ? 1 : 0));

/** Wrapping a long output takes too long to do at every key. */
const wrapped = new WeakMap<CheckResult, { cols: number; rows: Row[] }>();

export function outputRows(state: ChecksState): Row[] {
  const { cols } = state.size;
  const text = (words: string | undefined, style?: Style) =>
    words ? wrapText(words, cols - 4).map((line) => [span(line, style)]) : [];
  const check = chosenCheck(state);
  if (!check) return text(NO_CHECKS);
  const known = wrapped.get(check);
  if (known?.cols === cols) return known.rows;
  const rows = [
    ...(check.command ? text(`$ ${check.command}`, "faint") : []),
    ...text(check.output.trimEnd()),
    ...text(check.detail, "warning"),
  ];
  wrapped.set(check, { cols, rows });
  return rows;
}

export function view(state: ChecksState): Row[] {
  const { thread, checks, size } = state;
  const chosen = chosenCheck(state);
  const firstListed = Math.max(0, checks.findIndex((check) => check === chosen) - listHeight(state) + 1);
  const list = checks.slice(firstListed, firstListed + listHeight(state)).map((check) => {
    const { mark, tone } = CHECK_STATUSES[check.status];
    const here = check === chosen;
    const name = span(check.name, here && "strong");
    return [
      span(here ? "›" : " ", here && "cursor"),
      span(` ${mark} `, tone),
      name,
      span(`  ${describeCheck(check)}`, tone),
    ];
  });
  const all = outputRows(state);
  const height = outputHeight(state);
  const first = Math.max(0, all.length - height - state.rowsBelow);
  const place =
    all.length > height ? [span(`rows ${first + 1}-${first + height} of ${all.length}`, "faint")] : [];
  const returns = thread.checks && describeReturns(thread.checks);
  const screen = [
    border("┌┐", [span(`Checks: ${thread.title}`, "strong")], [span(returns ?? "", "accent")], size.cols),
    ...list.map((row) => boxed(row, size.cols)),
    ...(chosen ? [border("├┤", [span(chosen.name, "strong")], place, size.cols)] : []),
    ...Array.from({ length: height }, (_, index) =>
      boxed([span(" "), ...(all[first + index] ?? [])], size.cols),
    ),
    footer(hints(state, all.length > height), [], size.cols),
  ].slice(-size.rows);
  return state.notice ? overlay(screen, noticeRows(state.notice, size.cols), size) : screen;
}

function hints(state: ChecksState, scrolls: boolean): string[] {
  const chosen = chosenCheck(state);
  return [
    chosen && isCheckFailure(chosen) && "! add to feedback",
    state.checks.some(isCheckUnderWay) ? "x stop" : "r run",
    state.checks.length > 1 && "Tab next check",
    scrolls && "j k scroll",
    "q back",
  ].filter((hint) => typeof hint === "string");
}
