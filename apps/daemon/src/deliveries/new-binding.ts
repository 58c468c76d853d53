/**
 * Makes the Binding for an agent of any host, or for the agent that a command runs under. An ancestor counts only if it is in a Pane
 * or a wrap, or has files under the caller's own folders, so a command with a private HOME never reaches the agent that started it.
 */
import fs from "node:fs";
import { builtInProfiles, recogniseProcess } from "@cueloop/agents";
import { traitsOf } from "@cueloop/agents/internal";
import { agentEnvironment } from "@cueloop/config/internal";
import { ancestorsOf } from "@cueloop/processes/internal";
import type { WatchedPane } from "@cueloop/protocol";
import type { NewBinding } from "@cueloop/review/internal";
import type { BoundAgent, Profile } from "@cueloop/schema";
import { type AgentProcess, agentsAbove, findTranscripts, readSignal } from "@cueloop/signals";
import { readReport, terminalBehindServer } from "@cueloop/signals/internal";
import { findHerdrAgent, herdrPlace } from "@cueloop/surface-herdr";
import { agentInPane } from "../agents/hosts/tmux.ts";
import type { AgentRegistry } from "../agents/registry.ts";
import type { PaneService } from "../panes/pane-service.ts";

type Env = Record<string, string>;
type Conversation = Pick<BoundAgent, "sessionId" | "transcript">;

interface CallingProcess {
  pid: number;
  tmuxSocket?: string;
  env?: Env;
}

export function bindingForPane(pane: WatchedPane, env?: Env, conversation?: Conversation): NewBinding {
  return bindingFor({ ...agentInPane(pane), ...conversation }, env);
}

/** Returns undefined when no host can describe the agent any more. A caller on another machine sends no `env`. */
export function bindingForAgent(
  agents: AgentRegistry,
  id: string,
  env: Env | undefined,
): NewBinding | undefined {
  const agent = agents
    .list()
    .find((each) => each.id === id)
    ?.host.bindings?.describe(id);
  return agent && bindingFor(agent, env ?? agentEnvironment(process.env));
}

/** `env` is that of whoever binds it. An agent that already has variables of its own keeps them. */
function bindingFor(agent: BoundAgent, env: Env | undefined): NewBinding {
  const { kind, pane, run, wrap, herdr, pid, sessionId } = agent;
  const ownId = `own/${herdr?.terminalId ?? pid ?? ""}/${sessionId ?? ""}`;
  return {
    harness: kind,
    harnessSessionId: pane?.instance ?? (run ?? wrap)?.agentId ?? ownId,
    agent: { ...agent, env: agent.env ?? variablesToStore(kind, env) },
  };
}

/** Resolves to undefined when the caller runs under no agent that feedback could reach. */
export async function bindingForCaller(
  caller: CallingProcess,
  { panes, agents, home }: { panes: PaneService; agents: AgentRegistry; home: string },
): Promise<NewBinding | undefined> {
  const { env = {} } = caller;
  const above = agentsAbove(caller.pid);
  const [nearest] = above;
  // A sandbox can hide every agent process. Under a visible agent, another kind's variable is only inherited.
  const candidates = nearest ? [nearest.profile] : builtInProfiles;
  const named = candidates.map((profile) => namedByVariable(profile, env)).find(Boolean);
  // A shared server has the TMUX and HERDR variables of whichever terminal started it.
  const isShared = above.some(({ pid }) => pid === undefined);

  const pid = isShared ? nearest && terminalBehindServer(nearest.profile, env) : caller.pid;
  const pane = pid === undefined ? undefined : await paneAbove({ ...caller, pid }, panes);
  if (pane)
    return bindingForPane(pane, env, pane.agent.kind === named?.kind ? named.conversation : undefined);
  const wrapped = pid === undefined ? undefined : await wrappedAbove(pid, agents);
  if (wrapped)
    return bindingFor({ ...wrapped, ...(wrapped.kind === named?.kind && named.conversation) }, env);
  if (named) {
    const { kind, label, conversation } = named;
    return bindingFor({ kind, label, pid: nearest?.pid, ...conversation }, env);
  }
  if (isShared || !env.HOME) return undefined;

  const own = above.map((agent) => withOwnRoute(agent, env, home)).find(Boolean);
  const prefersHerdr = !own || traitsOf(own.kind).socketSpeaksAsOtherSession;
  const inHerdr = prefersHerdr ? await herdrAgent(env, above) : undefined;
  const found = inHerdr ? { ...(own?.pid === inHerdr.pid && own), ...inHerdr } : own;
  return found && bindingFor(found, env);
}

/** Keeps the variables that say where the agent's files are, and PATH if its route has to find a program. */
export function variablesToStore(kind: string, env: Env | undefined): Env | undefined {
  const { takesMessagesByCommand } = traitsOf(kind);
  const isKept = (name: string) => /(HOME|_DIR)$/.test(name) || (name === "PATH" && takesMessagesByCommand);
  return env && Object.fromEntries(Object.entries(env).filter(([name]) => isKept(name)));
}

/** Returns the conversation that the caller's variables name, if its transcript is under the caller's folders. */
function namedByVariable(profile: Profile, env: Env) {
  const { boundByVariable, marker } = traitsOf(profile.kind);
  const variable = boundByVariable && marker?.session;
  const id = variable && env[variable];
  if (!id || !/^[\da-f-]{36}$/.test(id)) return undefined;
  const [transcript] = findTranscripts(profile, { id, env });
  if (!transcript) return undefined;
  return { kind: profile.kind, label: profile.label, conversation: { sessionId: id, transcript } };
}

/** Returns undefined for an agent that has no way of its own to take a Message. */
function withOwnRoute({ profile, pid }: AgentProcess, env: Env, home: string): BoundAgent | undefined {
  if (pid === undefined) return undefined;
  const { kind, label } = profile;
  const signal = readSignal(profile, { pid, env, home });
  if (!signal?.sessionId || (!signal.socket && !traitsOf(kind).takesMessagesByCommand)) return undefined;
  return {
    kind,
    label,
    pid,
    sessionId: signal.sessionId,
    transcript: readReport(home, { kind, pid })?.transcript,
  };
}

/** A shell can have inherited the variables of a pane that is not its own, so that agent must be above it too. */
export async function herdrAgent(env: Env, above: AgentProcess[]): Promise<BoundAgent | undefined> {
  const place = herdrPlace(env);
  // A herdr that does not answer is no reason not to open the Thread.
  const herdr = place && (await findHerdrAgent(place).catch(() => undefined));
  if (!herdr?.agent) return undefined;
  const named = recogniseProcess([{ argv: [herdr.agent] }])?.profile;
  const agent = above.find(({ profile }) => profile === named);
  return agent && { kind: agent.profile.kind, label: agent.profile.label, pid: agent.pid, herdr };
}

/** Returns the agent under `cueloop wrap` that is this process or an ancestor of it. */
async function wrappedAbove(pid: number, agents: AgentRegistry): Promise<BoundAgent | undefined> {
  await agents.refreshInboxAgents();
  const wrapped = agents.list().filter(({ hostName }) => hostName === "wrap");
  if (wrapped.length === 0) return undefined;
  const [found] = ancestorsOf(pid).flatMap((above) => wrapped.filter((agent) => agent.pid === above.pid));
  return found?.host.bindings?.describe(found.id);
}

/** Searches the caller's own tmux server first, and then the others, because the caller may have lost `TMUX`. */
async function paneAbove(
  { pid, tmuxSocket }: CallingProcess,
  panes: PaneService,
): Promise<WatchedPane | undefined> {
  const own =
    tmuxSocket !== undefined && fs.existsSync(tmuxSocket) ? await panes.server(tmuxSocket) : undefined;
  const others = panes.isWatching ? await panes.servers() : [];
  for (const server of new Set([own, ...others])) {
    const pane = await server?.paneAbove(pid);
    if (pane) return pane;
  }
  return undefined;
}
