import { CueloopError } from "@cueloop/schema";
import { command } from "../command.ts";
import { withDaemon } from "../connect.ts";
import { hasTerminal, showThread } from "../screens.ts";

export const thread = command({
  summary: "Open a Thread on the review screen",
  args: ["ID"],
  examples: ["cueloop ses_20260105093000_0a1b2c3"],
  run: ({ args: [id = ""] }) =>
    withDaemon(async (client) => {
      if (hasTerminal()) return showThread(client, id);
      await client.call("session.get", { id, view: "summary" });
      throw new CueloopError("no_terminal", "The review screen needs a terminal.", {
        hint: `Run this in one, or read the Thread with: cueloop session get ${id}`,
      });
    }),
});
