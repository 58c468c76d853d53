/** What a bound agent has written down. It is found by the variables of whoever bound it, never by the daemon's. */
import { setTimeout as sleep } from "node:timers/promises";
import { findProfile, type Signal } from "@cueloop/agents";
import type { BoundAgent, Profile } from "@cueloop/schema";
import { findTranscripts, readSignal } from "@cueloop/signals";
import { hasPrompt, readReport, type Report } from "@cueloop/signals/internal";
import type { RouteOutcome } from "./routes/route.ts";

/** Without its shared server, Codex looks at its queue every few seconds. */
const RECEIPT_TIMEOUT_MS = 20_000;
const RECEIPT_POLL_MS = 200;

interface Sending {
  messageId: string;
  at: string;
}

export const profileOf = ({ kind }: BoundAgent): Profile | undefined => findProfile(kind);

export function signalOf(agent: BoundAgent, home: string): Signal | undefined {
  const [profile, { pid, env }] = [profileOf(agent), agent];
  return profile && pid !== undefined ? readSignal(profile, { pid, env, home }) : undefined;
}

export function reportOf({ kind, pid }: BoundAgent, home: string): Report | undefined {
  return pid === undefined ? undefined : readReport(home, { kind, pid });
}

function namedTranscript(agent: BoundAgent, home: string): string | undefined {
  return reportOf(agent, home)?.transcript ?? (agent.pane ? undefined : agent.transcript);
}

/** The transcript of the agent's present conversation, if the agent or its hooks have said which that is. */
export function knownTranscript(agent: BoundAgent, home: string): string | undefined {
  const named = namedTranscript(agent, home);
  const [profile, id] = [profileOf(agent), signalOf(agent, home)?.sessionId];
  if (named || !profile || !id) return named;
  const [found] = findTranscripts(profile, { id, env: agent.env ?? {} });
  return found;
}

/** The transcript that shows that Message as a prompt, since it was sent. */
export async function transcriptWith(
  agent: BoundAgent,
  home: string,
  { messageId, at }: Sending,
): Promise<string | undefined> {
  const profile = profileOf(agent);
  if (!profile?.transcript) return undefined;
  const named = namedTranscript(agent, home);
  // A Pane may have gone on to another conversation, whose id nothing has told.
  const id = signalOf(agent, home)?.sessionId ?? "*";
  for (const file of named ? [named] : findTranscripts(profile, { id, env: agent.env ?? {} })) {
    if (await hasPrompt(profile.transcript.format, file, { mark: messageId, since: Date.parse(at) }))
      return file;
  }
  return undefined;
}

export async function hasReceived(agent: BoundAgent, home: string, sending: Sending): Promise<boolean> {
  return (await transcriptWith(agent, home, sending)) !== undefined;
}

/** For an inbox that gives no receipt of its own. */
export async function awaitReceipt(
  agent: BoundAgent,
  home: string,
  sending: Sending,
  otherwise: RouteOutcome,
): Promise<RouteOutcome> {
  const deadline = performance.now() + RECEIPT_TIMEOUT_MS;
  while (!(await hasReceived(agent, home, sending))) {
    if (performance.now() > deadline) return otherwise;
    await sleep(RECEIPT_POLL_MS, undefined, { ref: false });
  }
  return { type: "arrived" };
}
