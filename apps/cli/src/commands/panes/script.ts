/** The two verbs with which a script drives an agent. */
import { followPanes } from "@cueloop/client";
import { command } from "../../command.ts";
import { withDaemon } from "../../connect.ts";
import { promptOf, reportSend, SEND_FLAGS, SEND_MS } from "../agents/send.ts";
import { WAIT_FLAGS, waitForState } from "../agents/wait.ts";
import { overviewOf } from "./list.ts";
import { paneOf, SERVER_FLAGS } from "./target.ts";

export const wait = command({
  summary: "Wait until a pane is in a state, and print that state",
  args: ["PANE"],
  details: "Exits 1 if the agent goes first. It carries on if the daemon restarts.",
  flags: { ...WAIT_FLAGS, ...SERVER_FLAGS },
  examples: ["cueloop panes wait 12 --for done --timeout 10m"],
  run({ flags, args: [id] }) {
    const target = paneOf(flags, id);
    return waitForState(flags, target.id, async (client) => {
      const first = await client.call("pane.get", target);
      return {
        id: target.id,
        noun: `pane ${target.id}`,
        goneMessage: `The agent in pane ${target.id} has gone.`,
        goneHint: "To list the panes, run: cueloop panes",
        follow: (refresh, signal) => followPanes(client, refresh, signal),
        async read() {
          const { panes, stale } = await overviewOf(client, target);
          const pane = panes.find(({ instance }) => instance === first.instance);
          return { status: stale ? undefined : (pane ?? { state: "gone" }), stale };
        },
      };
    });
  },
});

export const send = command({
  summary: "Type a prompt into a pane, if its agent is at an empty prompt",
  args: ["PANE", "TEXT"],
  details:
    "With - for TEXT it reads stdin. Exits 0 once the turn has started, 4 if a dialog is open, and otherwise 1.\n" +
    "It never types into a dialog, a shell or someone's draft.",
  flags: { ...SEND_FLAGS, ...SERVER_FLAGS },
  examples: ['cueloop panes send 12 "Run the tests"', "cueloop panes send 12 - < notes.md"],
  async run({ flags, args: [id, words = ""] }) {
    const target = paneOf(flags, id);
    const text = await promptOf(words);
    const outcome = await withDaemon((client) =>
      client.call("pane.send", { ...target, text }, { timeoutMs: SEND_MS }),
    );
    const unconfirmedHint = `The text may be in the pane. Look before you send it again: cueloop panes focus ${target.id}`;
    return reportSend(outcome, { json: flags.json, name: target.id, unconfirmedHint });
  },
});
