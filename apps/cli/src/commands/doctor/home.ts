/** Whether the home is private and usable, and its store whole. Both only read, so a daemon may be running. */
import fs from "node:fs";
import path from "node:path";
import { homePaths } from "@cueloop/config";
import { checkOwnFolder } from "@cueloop/config/internal";
import { inspectRecords, missingThreads } from "@cueloop/daemon/internal";
import { shellLine } from "../setup/launcher.ts";
import { counted, type Finding, ok, problem, warning } from "./finding.ts";

const ELSEWHERE = "set CUELOOP_HOME to a folder that you can write to.";
/** Room for the largest Artifact with its files, a few times over. */
const MIN_FREE_BYTES = 200 * 2 ** 20;

const nearestThere = (file: string): string =>
  fs.existsSync(file) ? file : nearestThere(path.dirname(file));

function isWritable(folder: string): boolean {
  try {
    fs.accessSync(folder, fs.constants.W_OK | fs.constants.X_OK);
    return fs.statSync(folder).isDirectory();
  } catch {
    // Denied, or on a read-only file system.
    return false;
  }
}

export function checkPermissions(): Finding[] {
  const { home, socket, store, token } = homePaths();
  const there = nearestThere(home);
  if (!isWritable(there))
    return [problem(`${there} is no folder that you can write to.`, `Mend that, or ${ELSEWHERE}`)];
  if (there !== home) return [ok(`${home} will be made on first use.`)];

  const folders = [...new Set([home, path.dirname(socket), store])].filter((folder) => fs.existsSync(folder));
  folders.forEach(checkOwnFolder);
  const isOpen = (file: string) => ((fs.statSync(file, { throwIfNoEntry: false })?.mode ?? 0) & 0o077) !== 0;
  const findings = [
    ...folders
      .filter((folder) => !isWritable(folder))
      .map((folder) =>
        problem(`${folder} cannot be written to.`, `Run: ${shellLine(["chmod", "700", folder])}`),
      ),
    ...[...folders.filter((folder) => folder !== store), token]
      .filter(isOpen)
      .map((file) => problem(`${file} is open to other users.`, `Run: ${shellLine(["chmod", "go=", file])}`)),
  ];
  return findings.length > 0 ? findings : [ok(`${home} is yours alone.`)];
}

export function checkStore(): Finding[] {
  const { store } = homePaths();
  if (!fs.existsSync(store)) return [ok("Nothing is stored yet.")];
  const { records, faults, setAside } = inspectRecords(store);
  const findings = faults.map(({ message, hint = "" }) => problem(message, hint));
  for (const { id, mayNeverHaveBeenStored } of missingThreads(store)) {
    const missing = `${path.join(store, "threads", id)}.json, the record of a review, is missing`;
    const remedy = `Restore it from a backup, or give it up with: cueloop session delete ${id}`;
    findings.push(
      mayNeverHaveBeenStored
        ? warning(`${missing}, or could not be stored.`, remedy)
        : problem(`${missing}.`, remedy),
    );
  }
  if (setAside > 0) {
    findings.push(
      warning(
        `${path.join(store, "damaged")} holds ${counted(setAside, "damaged file")}.`,
        "Restore what you need from a backup, then delete that folder.",
      ),
    );
  }
  const { bavail, bsize } = fs.statfsSync(store);
  if (bavail * bsize < MIN_FREE_BYTES)
    findings.push(
      warning(`Its disk has ${Math.floor((bavail * bsize) / 2 ** 20)} MiB free.`, "Free some space."),
    );
  return findings.length > 0 ? findings : [ok(`${counted(records, "review")}, none damaged.`)];
}
