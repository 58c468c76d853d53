/** Tells a person what setup did. */
import { print, say, warn } from "../../output.ts";
import type { FileOutcome, Mode, TargetOutcome } from "./run.ts";
import type { World } from "./targets.ts";

export function report(targets: TargetOutcome[], mode: Mode, world: World): void {
  for (const { label, files } of targets) {
    print(label);
    for (const file of files) reportFile(file, mode, world);
    if (files.every(({ result }) => result === "same"))
      print(mode.remove ? "  nothing to remove" : "  already set up");
  }
  if (!targets.some(({ files }) => files.some(({ result }) => result === "changed"))) return;
  say(mode.dryRun ? "\nNothing was changed." : "\nAgents that are running need a restart to see this.");
  if (!mode.remove && world.argv.length > 1)
    say("cueloop is not on the PATH, so its full path is used. Run setup again if it or Node moves.");
}

function reportFile(outcome: FileOutcome, { dryRun, remove }: Mode, { home }: World): void {
  const { file, holds } = outcome;
  if (outcome.result === "failed") warn(`left ${file} alone: ${outcome.message}`, outcome.hint);
  if (outcome.result !== "changed") return;
  const name = file.startsWith(`${home}/`) ? `~${file.slice(home.length)}` : file;
  const verbs = remove ? ["removed from", "would remove from"] : ["added to", "would add to"];
  const below = [outcome.lines ?? [], outcome.notice ?? []].flat().map((line) => `    ${line}`);
  print([`  ${verbs[Number(dryRun)]} ${name}: ${holds}`, ...below].join("\n"));
}
