/** Reads from an agent's settings whether it has cueloop's MCP tools. */
import * as v from "valibot";
import { readAgentSettings } from "./read-settings.ts";
import { type Env, hasSettings, settingsOf } from "./settings-files.ts";

const ServerSchema = v.object({ enabled: v.optional(v.boolean(), true) });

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
