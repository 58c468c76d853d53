/** Installs and builds the workspace. Every root script starts here, and so does an install from git. */
import fs from "node:fs";
import path from "node:path";
import { pnpm, root } from "./pnpm.mjs";

const { env } = process;

/**
 * `npm install --global git+…` runs `prepare` twice. Before the first run it replaces the install folder
 * with a link to its temporary clone, which it then deletes; an empty folder there lets the second succeed.
 */
function repairGlobalFolder() {
  const folder = path.join(env.npm_config_global_prefix ?? "", "lib/node_modules/cueloop");
  const isLink = fs.lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink();
  if (isLink && fs.existsSync(folder) && fs.realpathSync(folder) === fs.realpathSync(root)) {
    fs.unlinkSync(folder);
    fs.mkdirSync(folder);
  }
}

if (env.npm_lifecycle_event === "prepare" && env.npm_config_user_agent?.startsWith("pnpm/")) {
  // pnpm is installing already.
} else if (env._PACOTE_NO_PREPARE_) {
  repairGlobalFolder();
} else {
  // Without this, pnpm stops to ask before it replaces a node_modules that npm made.
  env.CI = "true";
  pnpm(["install", "--frozen-lockfile"]);
  pnpm(["run", "build"]);
}
