import { readActions } from "../actions.ts";
import { command, group } from "../command.ts";
import { print, printJson, table } from "../output.ts";

const summary = "List the canned comments, which [[actions]] in the settings replace";
const examples = ["cueloop actions list --json"];

const list = command({
  summary,
  flags: { json: { help: "print each as {name, body}" } },
  examples,
  run({ flags }) {
    const all = readActions();
    if (flags.json) return printJson(all);
    print(table(all.map(({ name, body }, index) => [String(index + 1), name, body.replace(/\s+/g, " ")])));
  },
});

export const actions = group({ list }, { summary, examples, bare: list });
