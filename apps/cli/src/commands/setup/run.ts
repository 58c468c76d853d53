/** Carries out each target's edits and says what changed. One file that cannot be edited does not stop the rest. */
import fs from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { CueloopError, errorMessage } from "@cueloop/schema";
import { diffLines } from "diff";
import { print, say } from "../../output.ts";
import type { Edit } from "./edit.ts";
import { readSettings, writeSettings } from "./files.ts";
import { cueloopArgv, onPath } from "./launcher.ts";
import { type Target, TARGETS, type World } from "./targets.ts";

interface Mode {
  dryRun: boolean;
  remove: boolean;
}

type Result = "changed" | "same" | "failed";

/** Returns whether every file is as it should be. */
export function runSetup(named: Target | undefined, mode: Mode): boolean {
  const world: World = { home: homedir(), env: process.env, argv: cueloopArgv(process.env) };
  const isThere = (target: Target) =>
    fs.existsSync(target.folder(world)) || onPath(target.names[0], world.env);
  const targets = named ? [named] : TARGETS.filter((target) => mode.remove || isThere(target));
  if (targets.length === 0) {
    throw new CueloopError("not_found", "Found neither tmux nor an agent to set up.", {
      hint: "Name one, as in: cueloop setup claude",
    });
  }

  const results = targets.flatMap((target) => {
    print(target.label);
    const own = target
      .edits(path.resolve(target.folder(world)), world)
      .map((edit) => apply(edit, mode, world));
    if (own.every((result) => result === "same"))
      print(mode.remove ? "  nothing to remove" : "  already set up");
    return own;
  });
  if (results.includes("changed")) {
    say(mode.dryRun ? "\nNothing was changed." : "\nAgents that are running need a restart to see this.");
    if (!mode.remove && world.argv.length > 1) {
      say("cueloop is not on the PATH, so its full path is used. Run setup again if it or Node moves.");
    }
  }
  return !results.includes("failed");
}

function apply(edit: Edit, { dryRun, remove }: Mode, { home }: World): Result {
  const name = edit.file.startsWith(`${home}/`) ? `~${edit.file.slice(home.length)}` : edit.file;
  try {
    const before = readSettings(edit.file);
    const after = remove ? edit.remove(before) : edit.install(before);
    if (after === before) return "same";
    if (!dryRun) writeSettings(edit, after);
    const verbs = remove ? ["removed from", "would remove from"] : ["added to", "would add to"];
    print(`  ${verbs[Number(dryRun)]} ${name}: ${edit.holds}`);
    if (dryRun) print(changedLines(before, after));
    if (edit.notice && !remove) print(`    ${edit.notice}`);
    return "changed";
  } catch (error) {
    const hint = error instanceof CueloopError ? error.hint : "Check that you may read and write it.";
    say(`cueloop: left ${edit.file} alone: ${errorMessage(error)}\n${hint}`);
    return "failed";
  }
}

/** With no context, since the lines around may hold keys. */
function changedLines(before: string, after: string): string {
  return diffLines(before, after, { stripTrailingCr: true })
    .filter(({ added, removed }) => added || removed)
    .flatMap(({ added, value }) =>
      value
        .replace(/\n$/, "")
        .split("\n")
        .map((line) => `    ${added ? "+" : "-"} ${line}`),
    )
    .join("\n");
}
