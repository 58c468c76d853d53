import type { WatchedPane } from "@cueloop/protocol";
import { command } from "../../command.ts";
import { withDaemon } from "../../connect.ts";
import { print, printJson, say, warn } from "../../output.ts";
import { overviewOf } from "./list.ts";
import { ownPane, paneOf, SERVER_FLAGS, serverOf } from "./target.ts";

export const focus = command({
  summary: "Jump to a Pane",
  args: ["PANE"],
  flags: SERVER_FLAGS,
  examples: ["cueloop panes focus 12"],
  async run({ flags, args: [id] }) {
    const target = paneOf(flags, id);
    await withDaemon((client) => client.call("pane.focus", { ...target, from: ownPane(target.tmuxSocket) }));
  },
});

export const next = command({
  summary: "Jump to the Pane that needs you most",
  details:
    "Blocked Panes come first, then those that are done and not yet seen; the longest wait leads.\n" +
    "Run again, it moves on to the next.",
  flags: {
    print: { help: "print its id, and stay here" },
    json: { help: "print the Pane, or null, and stay here" },
    ...SERVER_FLAGS,
  },
  examples: ["tmux bind-key N run-shell -b 'cueloop panes next'"],
  run({ flags }) {
    const server = serverOf(flags);
    return withDaemon(async (client) => {
      const { panes, running, stale, warnings } = await overviewOf(client, server);
      const pane = mostUrgent(panes);
      if (flags.json) return printJson(pane ?? null);
      const id = pane?.id;
      if (!id) return running && !stale ? say("No Pane needs you.") : warn(`${warnings[0]}`);
      // Whatever a key binding prints, tmux puts over the pane.
      if (flags.print) return print(id);
      await client.call("pane.focus", { ...server, id, from: ownPane(server.tmuxSocket) });
    });
  },
});

function mostUrgent(panes: WatchedPane[]): WatchedPane | undefined {
  const byWait = panes.toSorted((a, b) => Date.parse(a.stateChangedAt) - Date.parse(b.stateChangedAt));
  const blocked = byWait.filter(({ state }) => state === "needs-input");
  const here = blocked.findIndex(({ inView }) => inView);
  // Starting after the one in view makes repeated jumps go round them all.
  const elsewhere = [...blocked.slice(here + 1), ...blocked.slice(0, Math.max(0, here))];
  return (
    elsewhere.find(({ unseen }) => unseen) ??
    elsewhere[0] ??
    byWait.find(({ unseen }) => unseen) ??
    blocked[0]
  );
}
