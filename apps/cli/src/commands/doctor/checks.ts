/** The table of checks. One that throws becomes a finding, and does not stop the rest. */
import { pingDaemon } from "@cueloop/client";
import { errorMessage } from "@cueloop/schema";
import { hintOf } from "../../io/output.ts";
import { loadWithProfiles } from "../../environment/settings.ts";
import { VERSION } from "../../environment/version.ts";
import { checkAgents, checkHooks } from "./agents.ts";
import { type Finding, ok, problem, warning } from "./finding.ts";
import { checkPermissions, checkStore } from "./home.ts";
import { checkMachines } from "./machines.ts";
import { checkGit, checkNode, checkTmux } from "./programs.ts";
import { checkReviewChecks } from "./review-checks.ts";
import { checkSandboxes } from "./sandbox.ts";

const CHECKS: Record<string, () => Finding | Finding[] | Promise<Finding | Finding[]>> = {
  node: checkNode,
  git: checkGit,
  tmux: checkTmux,
  daemon: checkDaemon,
  permissions: checkPermissions,
  store: checkStore,
  config: checkConfig,
  checks: checkReviewChecks,
  agents: checkAgents,
  hooks: checkHooks,
  sandbox: checkSandboxes,
  machines: checkMachines,
};

export async function examine(): Promise<(Finding & { check: string })[]> {
  const found = Object.entries(CHECKS).map(async ([check, run]) => {
    const findings = await Promise.resolve().then(run).catch(asProblem);
    return [findings].flat().map((finding) => ({ check, ...finding }));
  });
  return (await Promise.all(found)).flat();
}

function asProblem(error: unknown): Finding {
  return problem(errorMessage(error), hintOf(error) ?? "Check that it is yours, and that you may read it.");
}

async function checkDaemon(): Promise<Finding> {
  const daemon = await pingDaemon();
  if (!daemon) return ok("Not running. The first command that needs it starts it.");
  const running = `Running: pid ${daemon.pid}, version ${daemon.version}.`;
  if (daemon.version === VERSION && daemon.protocol) return ok(running);
  return warning(`${running} This command is version ${VERSION}.`, "Run: cueloop daemon restart");
}

function checkConfig(): Finding[] {
  const { sources, file, warnings: faults } = loadWithProfiles({ cwd: process.cwd() });
  if (faults.length > 0)
    return faults.map((fault) => problem(fault, "Edit that file, then run: cueloop config"));
  const files = [...new Set(Object.values(sources))];
  return [ok(files.length > 0 ? files.join(", ") : `The defaults. Settings go in ${file}`)];
}
