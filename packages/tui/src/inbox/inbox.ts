/** The inbox as a value: its order, its keys and its rows. */
import type { ThreadSummary } from "@cueloop/schema";
import { actionFor, helpRows, type Keymap } from "../keymap.ts";
import type { ScreenState, Step } from "../screen.ts";
import type { Input } from "../terminal/input.ts";
import { pad } from "../text/cells.ts";
import { border, boxed, card, footer, noticeRows, overlay } from "../text/frame.ts";
import { plural, type Row, span, spread, wrapText } from "../text/row.ts";
import { age, OUTCOME_WORDS } from "../words.ts";

export interface InboxState extends ScreenState {
  threads: ThreadSummary[];
  cursor: number;
  nowMs: number;
  connected: boolean;
  help: boolean;
}

export type InboxEffect = { type: "open"; id: string } | { type: "quit" };

const keys = {
  down: { keys: ["j", "down"], help: "next" },
  up: { keys: ["k", "up"], help: "previous" },
  top: { keys: ["g", "home"], help: "first" },
  bottom: { keys: ["G", "end"], help: "last" },
  open: { keys: ["enter"], help: "open" },
  help: { keys: ["?"], help: "these keys" },
  quit: { keys: ["q", "escape"], help: "leave" },
} satisfies Keymap<string>;

const EMPTY =
  "Nothing to review. Run cueloop diff in a repository, or have an agent run cueloop diff --wait.";

const urgency = ({ status, awaited }: ThreadSummary) => (status === "resolved" ? 2 : awaited ? 0 : 1);

/** What needs the person comes first, then the newest. The cursor stays on its Thread. */
export function withThreads(state: InboxState, summaries: ThreadSummary[]): InboxState {
  const threads = summaries.toSorted(
    (a, b) => urgency(a) - urgency(b) || (a.updatedAt < b.updatedAt ? 1 : -1),
  );
  const kept = threads.findIndex(({ id }) => id === state.threads[state.cursor]?.id);
  return moveTo({ ...state, threads }, kept < 0 ? state.cursor : kept);
}

function moveTo(state: InboxState, cursor: number): InboxState {
  return { ...state, cursor: Math.max(0, Math.min(cursor, state.threads.length - 1)) };
}

export function update(state: InboxState, input: Input): Step<InboxState, InboxEffect> {
  if (state.help) return { state: { ...state, help: false } };
  if (input.type === "wheel") return { state: moveTo(state, state.cursor + Math.sign(input.rows)) };
  const id = state.threads[state.cursor]?.id;
  switch (actionFor(keys, input)) {
    case "down":
      return { state: moveTo(state, state.cursor + 1) };
    case "up":
      return { state: moveTo(state, state.cursor - 1) };
    case "top":
      return { state: moveTo(state, 0) };
    case "bottom":
      return { state: moveTo(state, Infinity) };
    case "open":
      return { state, effect: id === undefined ? undefined : { type: "open", id } };
    case "help":
      return { state: { ...state, help: true } };
    case "quit":
      return { state, effect: { type: "quit" } };
    default:
      return { state };
  }
}

export function view(state: InboxState): Row[] {
  const { threads, cursor, size } = state;
  const height = Math.max(1, size.rows - 2);
  const first = Math.max(0, Math.min(cursor - (height >> 1), threads.length - height));
  const rows =
    threads.length === 0
      ? wrapText(EMPTY, size.cols - 4).map((text) => [span(` ${text}`, "faint")])
      : threads
          .slice(first, first + height)
          .map((thread, index) => threadRow(thread, first + index === cursor, state));
  const pending = threads.filter(({ status }) => status === "pending").length;
  const status = state.connected ? span(`${pending} to review`) : span("daemon lost, reconnecting", "error");
  const screen = [
    border("┌┐", [span("Inbox", "strong")], [span(plural(threads.length, "Thread"), "faint")], size.cols),
    ...Array.from({ length: height }, (_, index) => boxed(rows[index] ?? [], size.cols)),
    footer(["Enter open", "q quit", "? help"], [status], size.cols),
  ];
  const cover = [
    ...(state.help ? card("Keys", helpRows(keys, size.cols - 3), size.cols) : []),
    ...noticeRows(state.notice, size.cols),
  ];
  return cover.length > 0 ? overlay(screen, cover, size) : screen;
}

function threadRow(thread: ThreadSummary, current: boolean, { size, nowMs }: InboxState): Row {
  const { message, awaited, workspace } = thread;
  const state = message ? OUTCOME_WORDS[message.outcome] : awaited ? "agent waiting" : "to review";
  const left = [
    span(current ? "›" : " ", current && "cursor"),
    span(` ${pad(state, 18)}`, message ? "faint" : "warning"),
    span(pad(thread.artifact.type, 6), "faint"),
    span(thread.title, current && "strong"),
    span(`  ${workspace.repoRoot.replace(/^.*\//s, "")} ${workspace.branch}`, "faint"),
  ];
  return spread(left, [span(` ${age(thread.updatedAt, nowMs)} `, "faint")], size.cols - 2);
}
