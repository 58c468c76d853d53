/** Finds an agent's transcripts on disk. */
import fs from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { transcriptPattern } from "@cueloop/agents";
import { findTranscripts } from "@cueloop/signals";
import type { Launch } from "./launch.ts";

function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch {
    // No such folder, or a file.
    return [];
  }
}

const patternOf = ({ profile, env }: Launch, id: string) =>
  profile && transcriptPattern(profile, { id, env, home: env.HOME ?? homedir() });

export function findTranscript({ profile, env, cwd }: Launch, id: string): string | undefined {
  const [first] = profile ? findTranscripts(profile, { id, cwd, env: { HOME: homedir(), ...env } }) : [];
  return first;
}

/** The conversation that the agent last wrote to in this folder, whoever held it. */
export function latestConversation(launch: Launch): string | undefined {
  const [root, under] = [patternOf(launch, "")?.root, launch.profile?.transcript?.folder];
  if (!root || !under) return undefined;
  const folder = path.join(root, under.replace("{cwd}", launch.cwd.replace(/[^a-z\d]/gi, "-")));
  const changed = (name: string) =>
    fs.statSync(path.join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return namesIn(folder)
    .filter((name) => /^\w[\w-]*\.jsonl$/.test(name))
    .map((name) => ({ id: name.replace(".jsonl", ""), at: changed(name) }))
    .sort((a, b) => b.at - a.at)[0]?.id;
}
