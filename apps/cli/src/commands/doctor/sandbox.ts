/** Whether an agent's sandbox keeps its commands from the daemon's socket, and whether it has the MCP tools instead. */
import path from "node:path";
import { homePaths } from "@cueloop/config";
import { hasMcpServer, readAgentSettings, type SettingsKind } from "@cueloop/signals/internal";
import * as v from "valibot";
import { installedTargets, currentSetupContext } from "../setup/targets.ts";
import { type Finding, ok, warning } from "./finding.ts";

interface Sandbox {
  kind: SettingsKind;
  file: string;
  refuses(settings: unknown, socket: string): boolean;
}

const CodexOpenSchema = v.union([
  v.object({ sandbox_mode: v.literal("danger-full-access") }),
  v.object({
    sandbox_mode: v.optional(v.literal("workspace-write")),
    sandbox_workspace_write: v.object({ network_access: v.literal(true) }),
  }),
]);

const ClaudeSandboxSchema = v.object({
  sandbox: v.object({
    enabled: v.literal(true),
    network: v.optional(
      v.object({
        allowAllUnixSockets: v.optional(v.boolean()),
        allowUnixSockets: v.optional(v.array(v.string())),
      }),
    ),
  }),
});

/** Codex's sandbox is on unless the settings open it, and Claude Code's is off unless they turn it on. */
const SANDBOXES: Sandbox[] = [
  { kind: "codex", file: "config.toml", refuses: (settings) => !v.is(CodexOpenSchema, settings) },
  {
    kind: "claude-code",
    file: "settings.json",
    refuses(settings, socket) {
      if (!v.is(ClaudeSandboxSchema, settings)) return false;
      const { allowAllUnixSockets, allowUnixSockets } = settings.sandbox.network ?? {};
      // Only its sandbox on macOS can tell one socket from another.
      return !allowAllUnixSockets && !(process.platform === "darwin" && allowUnixSockets?.includes(socket));
    },
  },
];

export async function checkSandboxes(): Promise<Finding[]> {
  const [context, { socket }] = [currentSetupContext(), homePaths()];
  const findings = installedTargets(context).map(async (target) => {
    const sandbox = SANDBOXES.find(({ kind }) => target.names.includes(kind));
    const settings = sandbox && (await readAgentSettings(path.join(target.folder(context), sandbox.file)));
    if (!sandbox?.refuses(settings, socket)) return [];
    const refusal = `${target.label}: its sandbox refuses cueloop's socket`;
    if (await hasMcpServer(sandbox.kind, { ...context.env, HOME: context.home }))
      return ok(`${refusal}, so it uses the MCP tools.`);
    return warning(
      `${refusal}, and it has no MCP server, so each of its cueloop commands fails or needs your approval.`,
      `Run: cueloop setup ${target.names[0]}. If you turned the server named cueloop off, turn it on.`,
    );
  });
  return (await Promise.all(findings)).flat();
}
