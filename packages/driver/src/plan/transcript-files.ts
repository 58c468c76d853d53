/** Finds the transcripts of the agent that a Launch starts. */
import { homedir } from "node:os";
import { findTranscripts } from "@cueloop/signals";
import { latestConversationIn } from "@cueloop/signals/internal";
import type { Launch } from "./launch.ts";

const placeOf = ({ env, cwd }: Launch) => ({ cwd, env: { HOME: homedir(), ...env } });

export function findTranscript(launch: Launch, id: string): string | undefined {
  const [first] = launch.profile ? findTranscripts(launch.profile, { id, ...placeOf(launch) }) : [];
  return first;
}

export function latestConversation(launch: Launch): string | undefined {
  return launch.profile && latestConversationIn(launch.profile, placeOf(launch));
}
