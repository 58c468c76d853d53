/** Finds an agent's transcripts on disk. */
import fs from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { transcriptPattern } from "@cueloop/agents";
import type { Launch } from "./launch.ts";

function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch {
    // No such folder, or a file.
    return [];
  }
}

/** Where names hold a date, the newest folder is tried first. Of files the oldest is, since a resume may leave a stray one. */
function firstMatch(folder: string, [part, ...rest]: string[]): string | undefined {
  if (part === undefined) return fs.existsSync(folder) ? folder : undefined;
  if (!part.includes("*")) return firstMatch(path.join(folder, part), rest);
  const pattern = new RegExp(`^${part.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*")}$`);
  const names = namesIn(folder).sort();
  for (const name of rest.length > 0 ? names.reverse() : names) {
    const found = pattern.test(name) ? firstMatch(path.join(folder, name), rest) : undefined;
    if (found) return found;
  }
  return undefined;
}

const patternOf = ({ profile, env }: Launch, id: string) =>
  profile && transcriptPattern(profile, { id, env, home: env.HOME ?? homedir() });

export function findTranscript(launch: Launch, id: string): string | undefined {
  const pattern = patternOf(launch, id);
  return pattern && firstMatch(path.resolve(launch.cwd, pattern.root), pattern.file.split("/"));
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
