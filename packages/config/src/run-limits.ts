/** The `[run]` settings with the environment on top. A bad value never switches a limit off. */
import { printableLine } from "@cueloop/schema";
import * as v from "valibot";
import { formatDuration } from "./duration.ts";
import { isDuration, RUN_LIMITS, type Settings } from "./settings-schema.ts";

type Limit = keyof typeof RUN_LIMITS;
export type RunLimits = Settings["run"];

/** The names of open-claude-p's variables. Our own, which is `CUELOOP_RUN_` and the key in capitals, takes precedence. */
const OCP_NAMES: Partial<Record<Limit, string>> = {
  max_parallel: "OCP_DAEMON_MAX_PARALLEL",
  max_pending: "OCP_DAEMON_MAX_PENDING",
  max_agents: "OCP_MAX_DAEMONS",
  idle: "OCP_DAEMON_IDLE_MS",
  max_request_bytes: "OCP_DAEMON_MAX_REQ_BYTES",
  max_response_bytes: "OCP_DAEMON_MAX_RESPONSE_BYTES",
  socket_timeout: "OCP_DAEMON_SOCKET_TIMEOUT_MS",
  socket_max_lifetime: "OCP_DAEMON_SOCKET_MAX_LIFETIME_MS",
};

export const runLimitVariables = (key: Limit): string[] =>
  [`CUELOOP_RUN_${key.toUpperCase()}`, OCP_NAMES[key] ?? []].flat();

/** `sources` has the variable behind each dotted key that one sets. */
export function runLimits(
  settings: Settings,
  env: NodeJS.ProcessEnv,
): { limits: RunLimits; sources: Record<string, string>; warnings: string[] } {
  const limits = { ...settings.run };
  const sources: Record<string, string> = {};
  const warnings: string[] = [];
  for (const key of Object.keys(RUN_LIMITS) as Limit[]) {
    const name = runLimitVariables(key).find((known) => env[known]);
    const text = name && env[name];
    if (!text) continue;
    const parsed = v.safeParse(RUN_LIMITS[key], /^\d+$/.test(text) ? Number(text) : text);
    if (parsed.success) {
      limits[key] = parsed.output;
      sources[`run.${key}`] = `$${name}`;
    } else {
      const [expected, used] = isDuration(RUN_LIMITS[key])
        ? [
            `a duration of ${key === "log_keep" ? "1h" : "1ms"} or more, such as "2h"`,
            formatDuration(limits[key]),
          ]
        : ["a positive whole number", limits[key]];
      warnings.push(printableLine(`${name} is "${text.slice(0, 40)}", not ${expected}. Using ${used}.`));
    }
  }
  return { limits, sources, warnings };
}
