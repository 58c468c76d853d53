/** Sending a prompt to an agent from the inbox. */
import type { InboxItem } from "@cueloop/protocol/internal";
import { CueloopError } from "@cueloop/schema";
import { hasLeft } from "@cueloop/schema/internal";
import type { ScreenClient } from "../screen/daemon/client.ts";
import { agentAddress, type InboxEntry } from "./entries.ts";

/** Says why a reply would be refused just now. Returns undefined when it would be taken. */
export function whyNoReply(entry: InboxEntry | undefined): string | undefined {
  const pane = entry?.item.type === "pane" ? entry.item.pane : undefined;
  if (!entry || (pane && hasLeft(pane))) return "The agent has gone.";
  if (entry.urgency === "blocked") return "It has a dialog open. Answer that first.";
  if (entry.urgency === "running") return "It is still working. Send this once it is done.";
  return pane?.composer === "draft"
    ? "Its prompt holds unsent text. Clear that in its own terminal."
    : undefined;
}

/** Resolves once the agent has taken the text. Throws `refused` if nothing was typed, and `unconfirmed` if something was. */
export async function sendReply(client: ScreenClient, to: InboxItem, text: string): Promise<void> {
  // The id names one run of one agent, so the text cannot reach another that has started in the same pane.
  const address = to.type !== "thread" && to.agentId !== undefined ? { agent: to.agentId } : agentAddress(to);
  const outcome = await client.call("agent.send", { agent: "", ...address, text });
  if (outcome.type === "refused") throw new CueloopError("refused", `Not sent. ${outcome.message}`);
  if (outcome.type === "unconfirmed")
    throw new CueloopError("unconfirmed", outcome.message, {
      hint: "Look at the agent before you send it again.",
    });
}
