/** Which agents are installed, and whether `cueloop setup` would change anything for them. No agent is started. */
import { errorMessage } from "@cueloop/schema";
import { hintOf } from "../../io/output.ts";
import { readSettings } from "../setup/files.ts";
import { onPath } from "../setup/launcher.ts";
import {
  editsOf,
  installedTargets,
  type Target,
  TARGETS,
  currentSetupContext,
  type SetupContext,
} from "../setup/targets.ts";
import { type Finding, ok, problem, warning } from "./finding.ts";

export function checkAgents(): Finding[] {
  const agents = TARGETS.filter(({ names }) => names[0] !== "tmux");
  const found = agents.flatMap(({ names, label }) => {
    const file = onPath(names[0], process.env);
    return file ? [ok(`${label}: ${file}`)] : [];
  });
  const names = agents.map((agent) => agent.names[0]).join(", ");
  const remedy = "Install one for cueloop run. Any agent with a shell can ask for a review.";
  return found.length > 0 ? found : [warning(`None of these is on the PATH: ${names}.`, remedy)];
}

export function checkHooks(): Finding[] {
  const context = currentSetupContext();
  const findings = installedTargets(context).map((target) => checkTarget(target, context));
  return findings.length > 0 ? findings : [ok("There is nothing to set up.")];
}

function checkTarget(target: Target, context: SetupContext): Finding {
  const setup = `Run: cueloop setup ${target.names[0]}`;
  const [missing, stale] = [[] as string[], [] as string[]];
  for (const edit of editsOf(target, context)) {
    try {
      const text = readSettings(edit.file);
      if (edit.install(text) !== text) (edit.remove(text) === text ? missing : stale).push(edit.holds);
    } catch (error) {
      return problem(`${edit.file}: ${errorMessage(error)}`, hintOf(error) ?? "Check that you may read it.");
    }
  }
  // What is out of date may name a cueloop that has moved, and then fails at every use.
  if (stale.length > 0) return problem(`${target.label}: out of date: ${stale.join(", ")}.`, setup);
  if (missing.length > 0) return warning(`${target.label}: not set up: ${missing.join(", ")}.`, setup);
  return ok(`${target.label}: set up.`);
}
