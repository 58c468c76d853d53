import { readActions } from "../review/actions.ts";
import { command } from "../command.ts";
import { print, printJson } from "../io/output.ts";
import { table } from "../io/table.ts";

const list = command({
  summary: "List the canned comments, which [[actions]] in the settings replace",
  flags: { json: { help: "print each as {name, body}" } },
  examples: ["cueloop actions list --json"],
  run({ flags }) {
    const all = readActions();
    if (flags.json) return printJson(all);
    print(table(all.map(({ name, body }, index) => [String(index + 1), name, body.replace(/\s+/g, " ")])));
  },
});

export const actions = command({ ...list, verbs: { list }, examples: ["cueloop actions"] });
