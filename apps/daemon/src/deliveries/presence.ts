/** What a bound agent is doing, as far as its Deliveries and rounds care. */
import fs from "node:fs";
import type { BoundAgent, Hold } from "@cueloop/schema";
import type { PaneService } from "../panes/pane-service.ts";

export type Presence = "resting" | "draft" | "busy" | "dialog" | "gone" | "unknown";

export async function presenceOf({ pane: address }: BoundAgent, panes: PaneService): Promise<Presence> {
  if (!address) return "unknown";
  if (!fs.existsSync(address.tmuxSocket)) return "gone";
  const { publisher } = await panes.server(address.tmuxSocket);
  const pane = publisher.state.pane(address.id);
  if (publisher.serverGone) return "gone";
  if (publisher.state.list().stale) return "unknown";
  if (pane?.instance !== address.instance || pane.state === "gone" || pane.reason === "exited") return "gone";
  if (pane.state === "done") return pane.composer === "draft" ? "draft" : "resting";
  return pane.state === "running" ? "busy" : pane.state === "needs-input" ? "dialog" : "unknown";
}

export function holdFor(presence: Presence): Hold | undefined {
  if (presence === "resting") return undefined;
  return presence === "unknown"
    ? { reason: "unreachable", detail: "The agent's prompt is not on screen." }
    : { reason: presence };
}
