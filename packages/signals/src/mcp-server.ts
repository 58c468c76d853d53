/** Reads from an agent's settings whether it has cueloop's MCP tools. */
import fs from "node:fs/promises";
import * as v from "valibot";
import { type Env, hasSettings, settingsOf } from "./settings-files.ts";

const ServerSchema = v.object({ enabled: v.optional(v.boolean(), true) });

/** Parses a TOML or JSON file. It gives undefined for one that the agent could not use. */
export async function readAgentSettings(file: string): Promise<unknown> {
  try {
    // Reading a pipe would never end.
    if (!(await fs.stat(file)).isFile()) return undefined;
    const text = (await fs.readFile(file, "utf8")).replace(/^\uFEFF/, "");
    const { parse } = file.endsWith(".toml") ? await import("smol-toml") : await import("jsonc-parser");
    return parse(text);
  } catch {
    // The file is missing, unreadable or not valid, so the agent gets no server from it either.
    return undefined;
  }
}

/**
 * Returns true when the user's settings for this kind of agent list an MCP server named cueloop that is not turned
 * off. It never rejects. A project's own settings are not read, and an agent that started before the entry was
 * added does not have the tools yet.
 */
export async function hasMcpServer(kind: string, env: Env): Promise<boolean> {
  if (!hasSettings(kind) || !env.HOME) return false;
  const { serverFiles, serversKey } = settingsOf(kind, env, env.HOME);
  const schema = v.object({ [serversKey]: v.object({ cueloop: ServerSchema }) });
  const servers = (await Promise.all(serverFiles.map(readAgentSettings))).flatMap((settings) => {
    const parsed = v.safeParse(schema, settings);
    return (parsed.success && parsed.output[serversKey]?.cueloop) || [];
  });
  return servers.at(-1)?.enabled ?? false;
}
