/** The `agent.*` methods. */
import { type Agent, CueloopError, printableLine } from "@cueloop/schema";
import { hasLeft } from "@cueloop/schema/internal";
import type { Call, Handlers } from "../handler.ts";
import { evidenceOf } from "../threads/calling-agent.ts";
import type { GivenNames } from "./given-names.ts";
import type { CallerPlace } from "./host.ts";
import { agentOfCaller, agentsNamed } from "./names.ts";
import type { AgentRegistry, ListedAgent } from "./registry.ts";
import type { SendOnce } from "./send-once.ts";
import { anAgentOf } from "./whereabouts.ts";

const LIST_HINT = "To list the agents, run: cueloop agents";

/** `followBoundAgents` tells the hosts of the agents that only stored Threads know of. */
export function agentHandlers(
  agents: AgentRegistry,
  names: GivenNames,
  sendOnce: SendOnce,
  followBoundAgents: () => void,
): Omit<Handlers<"agent">, `agent.${"dialog" | "answer" | "turns" | "changes" | "undo" | "redo"}`> {
  function refresh(place: CallerPlace, findNew: boolean): Promise<string[]> {
    followBoundAgents();
    return agents.refresh(place, { findNew });
  }

  async function find({ agent: word, ...place }: CallerPlace & { agent: string }, { caller }: Call) {
    // A waiting client asks by id at every event, and a look for each would cause more events.
    const isKnownId = agents.list().some(({ id }) => id === word);
    const [warning] = await refresh(place, !isKnownId);
    const all = agents.list();
    if (word === "self") {
      const own = agentOfCaller(await evidenceOf(caller), all);
      if (own) return own;
      throw new CueloopError("not_found", "This command does not run under an agent that cueloop knows.", {
        hint: LIST_HINT,
      });
    }
    const [found, ...others] = agentsNamed(agents.idOfAddress(word, place) ?? word, all);
    const shown = `"${printableLine(word.slice(0, 100))}"`;
    if (!found) {
      const hint = [warning, LIST_HINT].filter(Boolean).join("\n");
      throw new CueloopError("not_found", `No agent is known as ${shown}.`, { hint });
    }
    if (others.length === 0) return found;
    throw new CueloopError("invalid_params", `${shown} fits ${others.length + 1} agents.`, {
      hint: `Name one by its id: ${[found, ...others].map(({ id }) => id).join(", ")}`,
    });
  }

  return {
    async "agent.list"(place) {
      const warnings = await refresh(place, true);
      return { agents: agents.list().map(toAgent), warnings };
    },

    "agent.get": async (params, call) => toAgent(await find(params, call)),

    async "agent.screen"({ colour, ...params }, call) {
      const agent = await find(params, call);
      if (!agent.host.screen) throw unsupported(agent, "read the screen of");
      return { text: hasLeft(agent) ? "" : agent.host.screen(agent.id, { colour }) };
    },

    "agent.send": ({ text, ...params }, call) =>
      sendOnce(call.requestKey, async () => {
        const agent = await find(params, call);
        if (!agent.host.send) throw unsupported(agent, "type into");
        return agent.host.send(agent.id, text);
      }),

    async "agent.rename"({ name, ...params }, call) {
      const agent = await find(params, call);
      names.give(agent, name, agents.list());
      return toAgent({ ...agent, givenName: names.of(agent) });
    },

    async "agent.focus"(params, call) {
      const agent = await find(params, call);
      // The pane of an agent that has exited is still there to jump to.
      if (agent.state === "gone" || (hasLeft(agent) && !agent.host.focus)) throw agentGone();
      if (!agent.host.focus) throw unsupported(agent, "jump to");
      await agent.host.focus(agent.id, params);
      return {};
    },
  };
}

export function toAgent({
  id,
  kind,
  name,
  givenName,
  state,
  reason,
  cwd,
  hostName,
  pid,
  limits,
}: ListedAgent): Agent {
  return {
    id,
    kind,
    name: givenName ?? name,
    state,
    reason: reason ?? null,
    cwd,
    host: hostName,
    machine: "local",
    pid: pid ?? null,
    limits,
  };
}

export function agentGone(): CueloopError {
  return new CueloopError("not_found", "That agent has gone.", { hint: LIST_HINT });
}

function unsupported(agent: ListedAgent, verb: string): CueloopError {
  return new CueloopError("unsupported", `cueloop cannot ${verb} ${anAgentOf(agent.hostName)}.`, {
    hint: agent.host.hint?.(agent),
  });
}
