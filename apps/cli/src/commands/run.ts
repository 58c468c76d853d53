import type { Command } from "../command.ts";
import { turn } from "./run/turn.ts";

const VERBS = ["list", "attach", "stop"] as const;

/** Any first word but a verb is the prompt, so this is no `group`. */
export const run: Command = {
  summary: turn.summary,
  async run(argv, name) {
    const verb = VERBS.find((word) => word === argv[0]);
    if (!verb) return turn.run(argv, name);
    return (await import("./run/verbs.ts"))[verb].run(argv.slice(1), `${name} ${verb}`);
  },
};
