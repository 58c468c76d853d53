/** The names that the person has given to agents. They are stored, so they outlive the daemon. */
import { CueloopError, printableLine } from "@cueloop/schema";
import { hasLeft, parsePaneId } from "@cueloop/schema/internal";
import type { Store } from "@cueloop/store";
import * as v from "valibot";
import { openRecentList } from "../recent-list.ts";
import type { HostedAgent } from "./host.ts";
import { agentInWords } from "./names.ts";
import type { ListedAgent } from "./registry.ts";

const MAX_NAME_CHARS = 40;

export interface GivenNames {
  of: (agent: HostedAgent) => string | undefined;
  /** An empty name takes the given one away. Throws if the name could not be used as an AGENT. */
  give(agent: ListedAgent, name: string, all: ListedAgent[]): void;
}

export function openGivenNames(store: Store, onChange: () => void): GivenNames {
  const names = openRecentList(store, "agent-names", v.string());
  return {
    of: ({ id, sessionId }) => names.get(id) ?? (sessionId === undefined ? undefined : names.get(sessionId)),

    give({ id, host }, typed, all) {
      const name = typed.trim() || undefined;
      const others = all.filter((other) => other.id !== id && !hasLeft(other));
      if (name !== undefined) assertUsable(name, others);
      // A conversation that is resumed after a restart is listed under a new id, and is still known by its own.
      const sessionId = host.bindings?.describe(id)?.sessionId;
      if (sessionId !== undefined) names.set(sessionId, name);
      names.set(id, name);
      onChange();
    },
  };
}

function assertUsable(name: string, others: ListedAgent[]): void {
  const refuse = (message: string) =>
    new CueloopError("invalid_params", message, { hint: "Choose another name." });
  if (name.length > MAX_NAME_CHARS) throw refuse(`A name can have up to ${MAX_NAME_CHARS} characters.`);
  if (printableLine(name) !== name) throw refuse("A name has to be one line of text, with no control codes.");
  if (name === "self" || name.startsWith("-") || parsePaneId(name))
    throw refuse(`A command would take "${name}" for a flag, a pane's id or the agent that runs it.`);
  const holder = others.find(({ id, sessionId, givenName }) => [id, sessionId, givenName].includes(name));
  if (holder) throw refuse(`"${name}" already names ${agentInWords({ ...holder, givenName: undefined })}.`);
}
