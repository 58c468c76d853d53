/** Runs the pinned pnpm through npx, so that a machine needs only Node. Its output goes to stderr. */
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

export function pnpm(args) {
  const { packageManager } = JSON.parse(fs.readFileSync(`${root}/package.json`, "utf8"));
  // Inside `npm install --global`, these two would send pnpm's own download to the global folder.
  const { npm_config_global: _global, npm_config_location: _location, ...env } = process.env;
  const { status } = spawnSync("npx", ["--yes", "--prefer-offline", packageManager, ...args], {
    cwd: root,
    env: { ...env, TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" },
    stdio: ["ignore", 2, 2],
  });
  if (status !== 0) process.exit(status ?? 1);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) pnpm(process.argv.slice(2));
