/** Naming an agent and dismissing a row: what their keys do, and the calls to the daemon that follow. */
import type { DaemonClient } from "@cueloop/client";
import type { InboxItem } from "@cueloop/protocol/internal";
import { agentTitle, DISMISSED_NOTICE, setDismissed } from "@cueloop/view-model/internal";
import { editorWith } from "@cueloop/view-model/internal/screen";
import type { Screen, Step } from "../screen.ts";
import { type Input, keyOf } from "../terminal/input.ts";
import { editLine } from "../text/editor.ts";
import { current, currentAgent, type InboxState, type Mode } from "./state.ts";

export type RowEffect =
  | { type: "rename"; agentId: string; name: string }
  | { type: "dismiss"; item: InboxItem; dismissed: boolean };

type RowStep = Step<InboxState, RowEffect>;

export function startRenaming(state: InboxState): RowStep {
  const entry = currentAgent(state);
  if (!entry || entry.item.type === "thread" || entry.item.agentId === undefined)
    return { state: { ...state, notice: { text: "That key is for an agent.", style: "warning" } } };
  const { agentId, givenName = "" } = entry.item;
  const subject = agentTitle(entry);
  return { state: { ...state, mode: { type: "rename", agentId, subject, editor: editorWith(givenName) } } };
}

export function inRename(state: InboxState, mode: Mode & { type: "rename" }, input: Input): RowStep {
  const key = keyOf(input);
  if (key === "escape") return { state: { ...state, mode: { type: "list" } } };
  if (key === "enter")
    return { state, effect: { type: "rename", agentId: mode.agentId, name: mode.editor.text } };
  return { state: { ...state, mode: { ...mode, editor: editLine(mode.editor, input) } } };
}

export function toggleDismissed(state: InboxState): RowStep {
  const entry = current(state);
  return { state, effect: entry && { type: "dismiss", item: entry.item, dismissed: !entry.isDismissed } };
}

/** A name that the daemon refuses stays in its box, with the reason under it. */
export async function changeRow(
  effect: RowEffect,
  screen: Pick<Screen<InboxState, never>, "set">,
  client: DaemonClient,
): Promise<void> {
  if (effect.type === "rename") {
    await client.call("agent.rename", { agent: effect.agentId, name: effect.name });
    return screen.set((state) => ({ ...state, mode: { type: "list" } }));
  }
  await setDismissed(client, effect.item, effect.dismissed);
  if (effect.dismissed)
    screen.set((state) => ({ ...state, notice: { text: DISMISSED_NOTICE, style: "accent" } }));
}
