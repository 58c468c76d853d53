/** Compares two looks. Times, CPU and memory figures do not count as changes. */
import type { AgentState, Pane } from "@cueloop/schema";
import { type Dialect, listUri, paneUri } from "./replies.ts";

export interface Transition {
  pane: Pane;
  /** Absent for an agent that was not there before, as on the first look. */
  from: AgentState | undefined;
  to: AgentState;
}

export interface Change {
  /** Resources whose meaning changed, or that came or went. A moved Pane is here under both its URIs. */
  changedUris: string[];
  uriSetChanged: boolean;
  /** Those Panes, and any whose unpublished side changed: `composer`, `inView`, `branch`, `stateChangedAt`. */
  changedIds: string[];
  transitions: Transition[];
  /** Panes that left their state and came back to it, as after a turn that began and ended between two looks. */
  renewedIds: string[];
}

interface Look {
  panes: readonly Pane[];
  warnings: readonly string[];
}

type Aspect = (pane: Pane) => unknown[];

const inList: Aspect = (pane) => [
  pane.state,
  pane.reason,
  pane.agent.kind,
  pane.cwd,
  pane.sessionId,
  pane.windowId,
];
const inDetail: Aspect = (pane) => [
  pane.instance,
  pane.agent.detail,
  pane.excerpt,
  pane.workspaceLabel,
  pane.sessionName,
  pane.windowName,
  pane.process?.subtask_count,
];
const unpublished: Aspect = (pane) => [pane.composer, pane.inView, pane.branch, pane.stateChangedAt];

/** Equal for two looks exactly when `compare` finds no change in the list. */
export const listMeaning = ({ panes, warnings }: Look): string =>
  JSON.stringify([warnings, panes.map((pane) => [pane.id, inList(pane)])]);

export const paneMeaning = (pane: Pane): string => JSON.stringify([inList(pane), inDetail(pane)]);

function differs(aspect: Aspect, before: Pane | undefined, after: Pane | undefined): boolean {
  if (!before || !after) return true;
  const values = aspect(before);
  return aspect(after).some((value, index) => value !== values[index]);
}

export function compare(before: Look, after: Look, dialect: Dialect): Change {
  // Most Panes are the same objects as in the look before.
  const onlyIn = ({ panes }: Look, other: Look) => {
    const shared = new Set(other.panes);
    return new Map(panes.filter((pane) => !shared.has(pane)).map((pane) => [pane.id, pane]));
  };
  const olds = onlyIn(before, after);
  const news = onlyIn(after, before);
  const uris = new Set<string>();
  const change: Omit<Change, "changedUris"> = {
    uriSetChanged: false,
    changedIds: [],
    transitions: [],
    renewedIds: [],
  };
  let listChanged = before.warnings.join("\n") !== after.warnings.join("\n");

  for (const id of new Set([...olds.keys(), ...news.keys()])) {
    const old = olds.get(id);
    const pane = news.get(id);
    const listed = differs(inList, old, pane);
    const published = listed || differs(inDetail, old, pane);
    if (published || differs(unpublished, old, pane)) change.changedIds.push(id);
    const from = old?.instance === pane?.instance ? old?.state : undefined;
    if (pane && pane.state === from && pane.stateChangedAt !== old?.stateChangedAt)
      change.renewedIds.push(id);
    if (!published) continue;

    listChanged ||= listed;
    const oldUri = old && paneUri(old, dialect);
    const uri = pane && paneUri(pane, dialect);
    for (const each of [oldUri, uri]) if (each) uris.add(each);
    if (oldUri !== uri) change.uriSetChanged = true;
    if (pane && pane.state !== from) change.transitions.push({ pane, from, to: pane.state });
  }
  return { changedUris: [...(listChanged ? [listUri(dialect)] : []), ...uris], ...change };
}
