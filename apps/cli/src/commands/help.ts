import { command, verbOf } from "../command.ts";

const table = () => import("../commands.ts");

export const help = command({
  summary: "Show the help of a command or a verb",
  args: ["[COMMAND]", "[VERB]"],
  async offers([name]): Promise<string[]> {
    const { cueloop } = await table();
    const owner = name === undefined ? cueloop : await verbOf(cueloop, name);
    return Object.keys(owner?.verbs ?? {});
  },
  examples: ["cueloop help panes wait"],
  run: async ({ args }) => (await table()).runCommand([...args, "--help"]),
});
