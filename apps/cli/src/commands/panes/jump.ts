import { nextPane } from "@cueloop/view-model/internal";
import { command } from "../../command.ts";
import { withDaemon } from "../../connect.ts";
import { print, printJson, say, warn } from "../../io/output.ts";
import { ownPane, paneOf, SERVER_FLAGS, serverOf } from "./target.ts";

export const focus = command({
  summary: "Jump to an agent in tmux",
  args: ["PANE"],
  flags: SERVER_FLAGS,
  examples: ["cueloop panes focus 12"],
  async run({ flags, args: [id] }) {
    const target = paneOf(flags, id);
    await withDaemon((client) => client.call("pane.focus", { ...target, from: ownPane(target.tmuxSocket) }));
  },
});

export const next = command({
  summary: "Jump to the agent that needs you most",
  details:
    "Blocked agents come first, then those that are done and not yet seen; the longest wait leads.\n" +
    "Run again, it moves on to the next.",
  flags: {
    print: { help: "print its id, and stay here" },
    json: { help: "print the pane, or null, and stay here" },
    ...SERVER_FLAGS,
  },
  examples: ["tmux bind-key N run-shell -b 'cueloop panes next'"],
  run({ flags }) {
    const server = serverOf(flags);
    return withDaemon(async (client) => {
      const { items, servers } = await client.call("inbox.list", {
        ...server,
        types: ["pane"],
        otherServers: false,
      });
      const pane = nextPane(items);
      if (flags.json) return printJson(pane ?? null);
      const id = pane?.id;
      const unreadable = servers.find(({ running, stale }) => !running || stale);
      if (!id) return unreadable ? warn(`${unreadable.warnings[0]}`) : say("No agent needs you.");
      // Whatever a key binding prints, tmux puts over the pane.
      if (flags.print) return print(id);
      await client.call("pane.focus", { ...server, id, from: ownPane(server.tmuxSocket) });
    });
  },
});
