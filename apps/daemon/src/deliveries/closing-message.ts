/** Reads what an agent said at the end of its last turn: whole from its transcript, or else the end of it from its Pane. */
import type { ThreadRecord } from "@cueloop/review/internal";
import type { BoundAgent } from "@cueloop/schema";
import type { ClosingMessage } from "@cueloop/schema/internal";
import { readLastReply } from "@cueloop/signals/internal";
import { knownTranscript, profileOf, transcriptWith } from "./agent-files.ts";
import type { Reach } from "./routes/route.ts";

export async function readClosingMessage(
  record: ThreadRecord,
  agent: BoundAgent,
  reach: Reach,
): Promise<Omit<ClosingMessage, "at"> | undefined> {
  const said = await fromTranscript(record, agent, reach.home);
  if (said) return { text: said, from: "transcript" };
  const shown = await fromPane(agent, reach);
  return shown ? { text: shown, from: "screen" } : undefined;
}

async function fromTranscript({ messages }: ThreadRecord, agent: BoundAgent, home: string) {
  const format = profileOf(agent)?.transcript?.format;
  if (!format) return undefined;
  const last = messages.at(-1);
  const file =
    knownTranscript(agent, home) ??
    (last && (await transcriptWith(agent, home, { messageId: last.id, at: last.sentAt })));
  return file && readLastReply(format, file);
}

async function fromPane({ pane: address }: BoundAgent, { panes }: Reach) {
  if (!address) return undefined;
  const pane = (await panes.server(address.tmuxSocket)).publisher.state.pane(address.id);
  return pane?.instance === address.instance && pane.state === "done" ? pane.excerpt : undefined;
}
