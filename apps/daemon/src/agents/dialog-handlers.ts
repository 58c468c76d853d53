/** `agent.dialog` and `agent.answer`. Only a person answers, and every answer is logged. */
import { maskSecrets } from "@cueloop/agent-terminal";
import { AgentDialogs } from "@cueloop/agent-terminal/internal";
import { CueloopError, printableLine } from "@cueloop/schema";
import { hasLeft } from "@cueloop/schema/internal";
import type { Handlers } from "../handler.ts";
import type { Log } from "../log.ts";
import { isInsideAgent } from "../threads/calling-agent.ts";
import type { AgentRegistry } from "./registry.ts";
import { anAgentOf } from "./whereabouts.ts";

const MAX_LOGGED_CHARS = 500;

export function dialogHandlers(
  agents: AgentRegistry,
  getAgent: Handlers["agent.get"],
  log: Log,
): Pick<Handlers, "agent.dialog" | "agent.answer"> {
  const byAgent = new Map<string, AgentDialogs>();
  agents.subscribe(({ type, agent }) => type === "gone" && byAgent.delete(agent.id));

  /** Returns undefined for an agent that has left. */
  function dialogsOf(id: string): AgentDialogs | undefined {
    const agent = agents.list().find((listed) => listed.id === id);
    if (!agent || hasLeft(agent)) return undefined;
    const snapshot = agent.host.snapshot?.bind(agent.host);
    if (!snapshot) {
      throw new CueloopError(
        "unsupported",
        `cueloop cannot see the dialogs of ${anAgentOf(agent.hostName)}.`,
        {
          hint: agent.host.hint?.(agent),
        },
      );
    }
    const dialogs = byAgent.get(id) ?? new AgentDialogs(() => snapshot(id));
    byAgent.set(id, dialogs);
    return dialogs;
  }

  return {
    async "agent.dialog"(params, call) {
      const { id } = await getAgent(params, call);
      return { dialog: (await dialogsOf(id)?.read()) ?? null };
    },

    async "agent.answer"({ dialog, options, text, ...params }, call) {
      const { id } = await getAgent(params, call);
      const { device, pid = "unknown" } = call.caller;
      const from = device === undefined ? `process ${pid}` : `device ${device}`;
      const note = (what: string) => log(`Dialog ${printableLine(dialog)} of ${id}, ${from}: ${what}`);
      if (isInsideAgent(call.caller, agents)) {
        note("refused, because the caller runs inside an agent.");
        throw new CueloopError(
          "forbidden",
          "This runs inside an agent, and only the person answers a dialog.",
          {
            hint: "Answer it from a terminal of your own, or in the inbox: cueloop",
          },
        );
      }
      // The text may be a password, so only its length is logged.
      const given = JSON.stringify({ options, textChars: text?.length });
      const outcome = (await dialogsOf(id)?.answer(dialog, { options, text }, ({ question }) =>
        note(
          `sending ${maskSecrets(given).text} to ${JSON.stringify(maskSecrets(question).text.slice(0, MAX_LOGGED_CHARS))}`,
        ),
      )) ?? { type: "refused", reason: "not-open", message: "The agent has gone." };
      note(
        outcome.type === "answered" ? "answered." : `${outcome.type}. ${maskSecrets(outcome.message).text}`,
      );
      return outcome;
    },
  };
}
