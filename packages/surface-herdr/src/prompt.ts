/** Finds the agent in a herdr pane, looks at it, and gives it a prompt. */
import { CueloopError, errorCode, errorMessage } from "@cueloop/schema";
import { endsOpen, typeable } from "@cueloop/schema/internal";
import { callHerdr, findPane } from "./call.ts";
import type { HerdrPlace } from "./place.ts";

export interface HerdrAgent extends HerdrPlace {
  /** Pane ids come back after herdr restarts, with new terminals in them. */
  terminalId: string;
  /** herdr's name for the kind of agent. If given, another kind in that pane counts as gone. */
  agent?: string;
}

/** Why an agent that is still there cannot be prompted now. */
type Obstacle = "busy" | "blocked" | "not-ready" | "unreachable";

export type HerdrAgentState = { type: "idle"; screen: string } | { type: Obstacle | "gone" };

export type HerdrPromptOutcome =
  | { type: "sent" }
  /** Nothing was sent, and a later try may work. */
  | { type: "refused"; reason: Obstacle; message: string }
  /** Nothing was sent, and that agent will not be back. */
  | { type: "gone"; message: string }
  /** herdr had the text and did not say what became of it. Sending it again could send it twice. */
  | { type: "unconfirmed"; message: string };

/** An agent would take a prompt that starts like this as a shell line or a command, or would quit. */
const NOT_A_PROMPT = /^[\s\p{Cf}]*(?:[!/]|(?:exit|quit|:q!?|:wq!?)\s*$)/iu;

/** The agent that is in a herdr pane now, to be prompted later. */
export async function findHerdrAgent({ socketPath, paneId }: HerdrPlace): Promise<HerdrAgent | undefined> {
  const pane = await findPane(socketPath, paneId);
  return pane?.agent ? { socketPath, paneId, terminalId: pane.terminal_id, agent: pane.agent } : undefined;
}

/** What that agent is doing. */
export async function lookAtHerdrAgent(target: HerdrAgent): Promise<HerdrAgentState> {
  const obstacle = await lookAt(target).catch(outcomeOf);
  if (obstacle) return obstacle.type === "refused" ? { type: obstacle.reason } : { type: "gone" };
  const { read } = await callHerdr(target.socketPath, "pane.read", {
    pane_id: target.paneId,
    source: "visible",
  });
  return { type: "idle", screen: read.text };
}

/** Gives a prompt to an idle agent through herdr. herdr cannot tell whether the agent's composer holds a draft. */
export async function promptHerdrAgent(target: HerdrAgent, text: string): Promise<HerdrPromptOutcome> {
  const prompt = asPrompt(text);
  const obstacle = await lookAt(target).catch(outcomeOf);
  if (obstacle) return obstacle;
  try {
    await callHerdr(target.socketPath, "agent.prompt", { target: target.paneId, text: prompt });
    return { type: "sent" };
  } catch (error) {
    const code = errorCode(error);
    if (code === "too_large") throw error;
    const mayHaveGone = code === "herdr_no_answer" || code?.endsWith("_failed");
    return mayHaveGone ? { type: "unconfirmed", message: errorMessage(error) } : outcomeOf(error);
  }
}

/** herdr leaves ESC in the text, where it could end the paste and press keys. */
function asPrompt(text: string): string {
  const clean = typeable(text);
  if (clean.trim() === "") {
    throw new CueloopError("invalid_params", "There is no text to send.", { hint: "Give some text." });
  }
  return `${NOT_A_PROMPT.test(clean) ? "> " : ""}${clean}${endsOpen(clean) ? " " : ""}`;
}

/** Before 0.8.2, herdr itself would type into a dialog. */
async function lookAt(target: HerdrAgent): Promise<HerdrPromptOutcome | undefined> {
  const { socketPath, paneId, terminalId } = target;
  const pane = await findPane(socketPath, paneId);
  if (pane?.terminal_id !== terminalId) return { type: "gone", message: `herdr pane ${paneId} was closed.` };
  if (!pane.agent || pane.agent !== (target.agent ?? pane.agent)) {
    return { type: "gone", message: `The agent has left herdr pane ${paneId}.` };
  }
  const status = pane.agent_status;
  if (status === "idle" || status === "done") return undefined;
  const reason = status === "working" ? "busy" : status === "blocked" ? "blocked" : "not-ready";
  return { type: "refused", reason, message: `The agent in herdr pane ${paneId} is not idle.` };
}

function outcomeOf(error: unknown): HerdrPromptOutcome {
  const message = errorMessage(error);
  switch (errorCode(error)) {
    case "no_herdr_server":
    case "agent_not_found":
    case "pane_not_found":
      return { type: "gone", message };
    case "agent_blocked":
      return { type: "refused", reason: "blocked", message };
    case "agent_not_ready":
      return { type: "refused", reason: "not-ready", message };
    default:
      return { type: "refused", reason: "unreachable", message };
  }
}
