/** `release-notes.mjs TAG` prints that version's part of the CLI's changelog, and fails if the tag is not this release. */
import fs from "node:fs";
import path from "node:path";
import { cli, pendingChangesets } from "./workspace.mjs";

function refuse(message) {
  console.error(message);
  process.exit(1);
}

const { version } = cli.manifest;
if (process.argv[2] !== `v${version}`) refuse(`The CLI is at ${version}, so the tag must be v${version}.`);
if (pendingChangesets().length > 0) refuse('Some changesets are in no version yet. Run "npm run bump".');

const parts = fs.readFileSync(path.join(cli.dir, "CHANGELOG.md"), "utf8").split(/^## /m);
const part = parts.find((text) => text.startsWith(`${version}\n`));
if (!part) refuse(`The CLI's changelog says nothing of ${version}.`);
console.log(part.slice(version.length).trim());
