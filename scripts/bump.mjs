/**
 * Turns the pending changesets into versions and changelogs. To changesets, what the CLI bundles is only a
 * devDependency, so each changeset that names a bundled package is first made to name the CLI too.
 */
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import parse from "@changesets/parse";
import { root } from "./pnpm.mjs";
import { cli, pendingChangesets, siblingsIn } from "./workspace.mjs";

const { name: CLI, devDependencies } = cli.manifest;
const bundled = siblingsIn(devDependencies);

for (const file of pendingChangesets()) {
  const { releases, summary } = parse(fs.readFileSync(file, "utf8"));
  const bumped = releases.filter(({ type }) => type !== "none");
  if (bumped.some(({ name }) => name === CLI) || !bumped.some(({ name }) => bundled.includes(name))) continue;
  const lines = [...bumped, { name: CLI, type: "patch" }].map(({ name, type }) => `"${name}": ${type}`);
  fs.writeFileSync(file, ["---", ...lines, "---", "", summary, ""].join("\n"));
}

execFileSync(path.join(root, "node_modules/.bin/changeset"), ["version"], { cwd: root, stdio: "inherit" });
