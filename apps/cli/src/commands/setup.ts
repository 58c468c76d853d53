/** The only command that edits another program's settings. */
import { command } from "../command.ts";
import { EXIT } from "../command-line/exit-codes.ts";
import { printJson } from "../io/output.ts";

export const setup = command({
  summary: "Add cueloop's hooks, MCP server and skill to your agents, and its keys to tmux",
  args: ["[AGENT | tmux]"],
  offers: async () => (await import("./setup/targets.ts")).TARGETS.map(({ names }) => names[0]),
  flags: {
    "dry-run": { help: "show each line that would change, and change nothing" },
    allow: { help: "also let agents take a review's harmless steps unasked; never a verdict" },
    remove: { help: "take out what setup added; with --allow, only the permission rules" },
    json: { help: "print each target with its files, and what became of each" },
  },
  details:
    "AGENT is an agent's command, such as claude. With none, it sets up all that are installed, and tmux.\n" +
    "All else in their files is kept. A file that does not parse is left alone and named, and the exit code is 1.",
  examples: ["cueloop setup --dry-run", "cueloop setup claude --allow", "cueloop setup tmux --remove"],
  async run({ args: [name], flags }) {
    const { TARGETS, currentSetupContext } = await import("./setup/targets.ts");
    const named = TARGETS.find(({ names }) => names.includes(name ?? ""));
    if (name !== undefined && !named) {
      const { notOneOf } = await import("../command-line/mistakes.ts");
      const known = TARGETS.map(({ names }) => names[0]);
      throw notOneOf(`There is no set-up for "${name}". Other agents need none.`, name, known);
    }
    const { runSetup } = await import("./setup/run.ts");
    const { "dry-run": dryRun = false, remove = false, allow = false } = flags;
    const mode = { dryRun, remove, allow };
    const context = currentSetupContext();
    const targets = runSetup(named, mode, context);
    if (flags.json) printJson({ ...mode, targets });
    else (await import("./setup/report.ts")).report(targets, mode, context);
    const hasNoFailure = targets.every(({ files }) => files.every(({ result }) => result !== "failed"));
    return hasNoFailure ? EXIT.success : EXIT.failure;
  },
});
