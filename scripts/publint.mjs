/** Runs publint on each package's tarball, in one process. A warning fails too. */
import fs from "node:fs";
import path from "node:path";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { packages, packForRegistry, tarballName } from "./workspace.mjs";

const folder = packForRegistry();
for (const { manifest } of packages) {
  const tarball = new Uint8Array(fs.readFileSync(path.join(folder, tarballName(manifest)))).buffer;
  const { messages, pkg } = await publint({ pack: { tarball } });
  for (const message of messages) {
    console.error(`${manifest.name}: ${formatMessage(message, pkg)}`);
    process.exitCode = 1;
  }
}
