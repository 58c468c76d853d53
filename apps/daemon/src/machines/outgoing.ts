/** Decides which machine a call is for, and what of the call is sent there. It does no I/O. */
import type { Method } from "@cueloop/protocol";
import { CueloopError, printableLine } from "@cueloop/schema";
import { machineOfId } from "@cueloop/schema/internal";
import type { PaneItem } from "./mirror.ts";

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields => typeof value === "object" && value !== null;

/** The parameter that holds the id, by method or else by the method's group. A new method of a group needs no row. */
const ID_PARAMS: Record<string, string | undefined> = {
  agent: "agent",
  delivery: "threadId",
  harness: "threadId",
  inbox: "id",
  pane: "tmuxSocket",
  session: "id",
  "session.find": "name",
  "session.openSource": "agent",
};

/** These describe this machine, and the caller's environment may hold secrets. */
const KEPT_HERE = ["env", "tmuxSocket", "tmuxPane", "bindTo"];

const idParamOf = (method: Method) => ID_PARAMS[method] ?? ID_PARAMS[method.slice(0, method.indexOf("."))];

export const mayNameMachine = (method: Method): boolean => idParamOf(method) !== undefined;

export interface Destination {
  machine: string;
  /** The id as that machine knows it. */
  id: string;
}

/** Returns undefined when the call is for this machine. Throws when it names a machine that is not listed. */
export function destinationOf(
  method: Method,
  params: Fields,
  isMachine: (name: string) => boolean,
): Destination | undefined {
  const key = idParamOf(method) ?? "";
  const word = (isFields(params.source) ? params.source : params)[key];
  const machine = typeof word === "string" ? machineOfId(word) : undefined;
  if (typeof word !== "string" || machine === undefined) return undefined;
  if (!isMachine(machine)) {
    // The name of an agent and the title of a Thread may have a slash of their own.
    if (key === "agent" || key === "name") return undefined;
    throw new CueloopError("not_found", `There is no machine "${printableLine(machine.slice(0, 100))}".`, {
      hint: "To list the machines, run: cueloop machines",
    });
  }
  const id = word.slice(machine.length + 1);
  if (id === "" || (id.includes("/") && key !== "tmuxSocket")) {
    throw new CueloopError(
      "not_found",
      `"${printableLine(word.slice(0, 100))}" names nothing on ${machine}.`,
      {
        hint: `Write ${machine}/ID. The machines that ${machine} knows are reached only by adding them here.`,
      },
    );
  }
  return { machine, id };
}

/**
 * Returns the parameters as the other machine gets them. That machine looks for a Pane's id in the caller's tmux server,
 * and the link has none, so `paneNamed` finds the Pane here.
 */
export function outgoingParams(
  method: Method,
  params: Fields,
  { machine, id }: Destination,
  paneNamed: (word: string) => PaneItem | undefined = () => undefined,
): Fields {
  const withoutMachine = (word: string) => word.slice(machine.length + 1);
  const withoutPlace = (fields: Fields) =>
    Object.fromEntries(Object.entries(fields).filter(([key]) => !KEPT_HERE.includes(key)));
  const idParam = idParamOf(method) ?? "";
  const agentThere = (word: string) => {
    const agentId = paneNamed(word)?.agentId;
    return agentId === undefined ? word : withoutMachine(agentId);
  };
  const named = { [idParam]: idParam === "agent" ? agentThere(id) : id };
  // An agent's own folder says which work tree its changes are in.
  if (isFields(params.source))
    return { ...withoutPlace(params), cwd: "/", source: { ...withoutPlace(params.source), ...named } };

  if (isFields(params.from) && params.from.kind !== "stdin")
    throw notFromHere(machine, "take its next round from a path on this machine", "Send the text itself.");
  if (method === "harness.bindAgent") {
    const word = String(params.agent);
    if (machineOfId(word) === machine)
      return { ...withoutPlace(params), ...named, agent: agentThere(withoutMachine(word)) };
    const hint = `Name an agent there, as in ${machine}/codex, or press a on the review in the inbox.`;
    throw notFromHere(machine, `go to the agent "${printableLine(word.slice(0, 100))}"`, hint);
  }
  if (method !== "harness.bindPane") return { ...withoutPlace(params), ...named };

  const word = String(params.paneId);
  const given = { id: word, tmuxSocket: String(params.tmuxSocket) };
  const pane = machineOfId(word) === machine ? paneNamed(withoutMachine(word))?.pane : given;
  if (!pane?.tmuxSocket.startsWith(`${machine}//`)) {
    const hint = `Name an agent's pane there, as in ${machine}/%12, or press a on the review in the inbox.`;
    throw notFromHere(machine, `go to the pane "${printableLine(word.slice(0, 100))}"`, hint);
  }
  return { ...withoutPlace(params), ...named, paneId: pane.id, tmuxSocket: withoutMachine(pane.tmuxSocket) };
}

function notFromHere(machine: string, what: string, hint: string): CueloopError {
  return new CueloopError("invalid_params", `A review on ${machine} cannot ${what}.`, { hint });
}
