import { command } from "../command.ts";

const table = () => import("../commands.ts");

export const help = command({
  summary: "Show the help of a command or a verb",
  args: ["[COMMAND]", "[VERB]"],
  offers: async () => Object.keys((await table()).cueloop.verbs ?? {}),
  examples: ["cueloop help panes wait"],
  run: async ({ args }) => (await table()).runCommand([...args, "--help"]),
});
