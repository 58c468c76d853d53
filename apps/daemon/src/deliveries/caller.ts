/**
 * Finds the agent that a command runs under. An ancestor counts only with a Pane, or with files under the caller's
 * own folders, so a command that was given a private HOME never reaches the agent that started it.
 */
import fs from "node:fs";
import { findProfile, recogniseProcess } from "@cueloop/agents";
import type { WatchedPane } from "@cueloop/protocol";
import type { NewBinding } from "@cueloop/review/internal";
import type { BoundAgent } from "@cueloop/schema";
import { type AgentProcess, agentsAbove, findTranscripts, readSignal } from "@cueloop/signals";
import { readReport } from "@cueloop/signals/internal";
import { findHerdrAgent, herdrPlace } from "@cueloop/surface-herdr";
import type { PaneService } from "../panes/pane-service.ts";
import type { Reach } from "./routes/route.ts";

type Env = Record<string, string>;
type Conversation = Pick<BoundAgent, "sessionId" | "transcript">;

interface CallingProcess {
  pid: number;
  tmuxSocket?: string;
  env?: Env;
}

const CODEX = findProfile("codex");

export function bindingFor(pane: WatchedPane, env?: Env, conversation?: Conversation): NewBinding {
  const { agent, tmuxSocket, id, instance, agentPid } = pane;
  const { kind, label } = agent;
  const place = { pane: { tmuxSocket, id, instance }, pid: agentPid ?? undefined, env: kept(kind, env) };
  return { harness: kind, harnessSessionId: instance, agent: { kind, label, ...place, ...conversation } };
}

export async function agentAbove(
  caller: CallingProcess,
  { panes, home }: Reach,
): Promise<NewBinding | undefined> {
  const { env = {} } = caller;
  const above = agentsAbove(caller.pid);
  const [nearest] = above;
  // Codex's sandbox can hide its processes. Under another agent, its variable is only inherited.
  const thread = !nearest || nearest.profile === CODEX ? codexThread(env) : undefined;
  // The shared server has the TMUX and HERDR variables of whichever terminal started it.
  const isShared = above.some(({ pid }) => pid === undefined);

  const pane = isShared ? undefined : await paneAbove(caller, panes);
  if (pane) return bindingFor(pane, env, pane.agent.kind === CODEX?.kind ? thread : undefined);
  if (CODEX && thread)
    return outside({ kind: CODEX.kind, label: CODEX.label, pid: nearest?.pid, ...thread }, env);
  if (isShared || !env.HOME) return undefined;

  const own = above.map((agent) => withOwnInbox(agent, env, home)).find(Boolean);
  // Claude Code's socket credits the text to another session, so herdr is the better way to it.
  const inHerdr = !own || own.kind === "claude-code" ? await herdrAgent(env, above) : undefined;
  const found = inHerdr ? { ...(own?.pid === inHerdr.pid && own), ...inHerdr } : own;
  return found && outside(found, env);
}

function outside({ kind, label, pid, sessionId, transcript, herdr }: BoundAgent, env: Env): NewBinding {
  const agent = { kind, label, pid, sessionId, transcript, herdr, env: kept(kind, env) };
  return {
    harness: kind,
    harnessSessionId: `own/${herdr?.terminalId ?? pid ?? ""}/${sessionId ?? ""}`,
    agent,
  };
}

/** Only Codex's inbox is a program to be found. */
function kept(kind: string, env: Env | undefined): Env | undefined {
  const isKept = (name: string) => /(HOME|_DIR)$/.test(name) || (name === "PATH" && kind === CODEX?.kind);
  return env && Object.fromEntries(Object.entries(env).filter(([name]) => isKept(name)));
}

function codexThread(env: Env): Conversation | undefined {
  const id = env.CODEX_THREAD_ID;
  if (!CODEX || !id || !/^[\da-f-]{36}$/.test(id)) return undefined;
  const [transcript] = findTranscripts(CODEX, { id, env });
  return transcript ? { sessionId: id, transcript } : undefined;
}

function withOwnInbox({ profile, pid }: AgentProcess, env: Env, home: string): BoundAgent | undefined {
  if (pid === undefined) return undefined;
  const { kind, label } = profile;
  const signal = readSignal(profile, { pid, env, home });
  if (!signal?.sessionId || (!signal.socket && profile !== CODEX)) return undefined;
  return {
    kind,
    label,
    pid,
    sessionId: signal.sessionId,
    transcript: readReport(home, { kind, pid })?.transcript,
  };
}

/** A shell can have inherited the variables of a pane that is not its own, so that agent must be above it too. */
async function herdrAgent(env: Env, above: AgentProcess[]): Promise<BoundAgent | undefined> {
  const place = herdrPlace(env);
  // A herdr that does not answer is no reason not to open the Thread.
  const herdr = place && (await findHerdrAgent(place).catch(() => undefined));
  if (!herdr?.agent) return undefined;
  const named = recogniseProcess([{ argv: [herdr.agent] }])?.profile;
  const agent = above.find(({ profile }) => profile === named);
  return agent && { kind: agent.profile.kind, label: agent.profile.label, pid: agent.pid, herdr };
}

/** The caller's own server first. Its environment may have lost `TMUX`, so then the others that are watched. */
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
