/** What a bound agent is doing, as far as its Deliveries and rounds care. */
import fs from "node:fs";
import { readAgent } from "@cueloop/agents";
import type { BoundAgent } from "@cueloop/schema";
import { hasLeft, type Hold } from "@cueloop/schema/internal";
import { isRunning } from "@cueloop/signals";
import { readLastTurn } from "@cueloop/signals/internal";
import { lookAtHerdrAgent } from "@cueloop/surface-herdr";
import type { PaneService } from "../panes/pane-service.ts";
import { profileOf, signalOf } from "./agent-files.ts";
import type { Reach } from "./routes/route.ts";

export type Presence = "resting" | "draft" | "busy" | "dialog" | "gone" | "unknown";

export interface Standing {
  presence: Presence;
  /** For an agent with no Pane, this differs after a turn, also one that fell between two looks. */
  stamp?: string | number;
}

const BY_STATE = { done: "resting", running: "busy", "needs-input": "dialog" } as const;
const BY_HERDR = {
  busy: "busy",
  blocked: "dialog",
  "not-ready": "unknown",
  unreachable: "unknown",
  gone: "gone",
} as const;

export async function standingOf(agent: BoundAgent, { panes, home }: Reach): Promise<Standing> {
  if (agent.pane) return { presence: await panePresence(agent.pane, panes) };
  if (agent.pid !== undefined && !isRunning(agent.pid)) return { presence: "gone" };
  const signal = signalOf(agent, home);
  // Another conversation knows nothing of the Thread.
  if (signal && agent.sessionId && signal.sessionId !== agent.sessionId) return { presence: "gone" };
  if (agent.herdr) return herdrStanding(agent.herdr);
  // Codex's hooks miss a turn that fails, and its transcript does not.
  const isCodex = profileOf(agent)?.transcript?.format === "codex";
  const turn = isCodex && agent.transcript ? readLastTurn("codex", agent.transcript) : undefined;
  if (turn) return { presence: turn.isOver ? "resting" : "busy", stamp: turn.size };
  return signal ? { presence: BY_STATE[signal.state], stamp: signal.at } : { presence: "unknown" };
}

/** herdr cannot tell whether the composer holds a draft, and its screen can. */
async function herdrStanding(target: NonNullable<BoundAgent["herdr"]>): Promise<Standing> {
  const seen = await lookAtHerdrAgent(target);
  if (seen.type !== "idle") return { presence: BY_HERDR[seen.type] };
  const { state, composer } = readAgent({ screen: seen.screen, command: target.agent });
  if (state === "needs-input") return { presence: "dialog" };
  return { presence: composer.type === "draft" ? "draft" : "resting", stamp: seen.screen };
}

export async function panePresence(
  address: NonNullable<BoundAgent["pane"]>,
  panes: PaneService,
): Promise<Presence> {
  if (!fs.existsSync(address.tmuxSocket)) return "gone";
  const { publisher } = await panes.server(address.tmuxSocket);
  const pane = publisher.state.pane(address.id);
  if (publisher.serverGone) return "gone";
  if (publisher.state.list().stale) return "unknown";
  if (pane?.instance !== address.instance || hasLeft(pane)) return "gone";
  if (pane.state === "done") return pane.composer === "draft" ? "draft" : "resting";
  return pane.state === "running" ? "busy" : pane.state === "needs-input" ? "dialog" : "unknown";
}

export function holdFor(presence: Presence): Hold | undefined {
  if (presence === "resting") return undefined;
  return presence === "unknown"
    ? { reason: "unreachable", detail: "The agent's prompt is not on screen." }
    : { reason: presence };
}
