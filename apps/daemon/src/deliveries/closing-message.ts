/** Reads what an agent said at the end of its last turn: whole from its transcript, or else the end of it from its screen. */
import { setTimeout as sleep } from "node:timers/promises";
import type { ThreadRecord } from "@cueloop/review/internal";
import type { BoundAgent } from "@cueloop/schema";
import type { ClosingMessage } from "@cueloop/schema/internal";
import { readLastReply } from "@cueloop/signals/internal";
import { knownTranscript, profileOf, transcriptWith } from "../agents/agent-files.ts";
import type { AgentStatus } from "../agents/host.ts";

/** Claude Code says that it is done a moment before it writes its last reply. */
const TRANSCRIPT_LAG_MS = 400;

export async function readClosingMessage(
  record: ThreadRecord,
  agent: BoundAgent,
  { state, excerpt }: AgentStatus,
  home: string,
): Promise<Omit<ClosingMessage, "at"> | undefined> {
  const said = await fromTranscript(record, agent, home);
  if (said) return { text: said, from: "transcript" };
  return state === "done" && excerpt ? { text: excerpt, from: "screen" } : undefined;
}

async function fromTranscript({ messages }: ThreadRecord, agent: BoundAgent, home: string) {
  const format = profileOf(agent)?.transcript?.format;
  if (!format) return undefined;
  const last = messages.at(-1);
  const file =
    knownTranscript(agent, home) ??
    (last && (await transcriptWith(agent, home, { messageId: last.id, at: last.sentAt })));
  if (!file) return undefined;
  return readLastReply(format, file) ?? sleep(TRANSCRIPT_LAG_MS).then(() => readLastReply(format, file));
}
