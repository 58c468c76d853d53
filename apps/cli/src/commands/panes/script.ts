/** The two verbs with which a script drives an agent. */
import { followPanes } from "@cueloop/client";
import { runAfter } from "@cueloop/config/internal";
import { type AgentState, CueloopError } from "@cueloop/schema";
import { AGENT_STATES, describePaneState } from "@cueloop/schema/internal";
import { command } from "../../command.ts";
import { withDaemon } from "../../connect.ts";
import { EXIT } from "../../exit-codes.ts";
import { print, printJson, say, warn } from "../../output.ts";
import { TIMEOUT_FLAG, timeoutOf } from "../../timeout.ts";
import { overviewOf } from "./list.ts";
import { paneOf, SERVER_FLAGS } from "./target.ts";

export const wait = command({
  summary: "Wait until a Pane is in a state, and print that state",
  args: ["PANE"],
  details: "Exits 1 if the agent goes first. It carries on if the daemon restarts.",
  flags: {
    for: {
      value: "STATES",
      choices: AGENT_STATES,
      many: true,
      help: "one or more, with commas; done,needs-input by default",
    },
    json: { help: "print id, state and timedOut" },
    ...TIMEOUT_FLAG,
    ...SERVER_FLAGS,
  },
  examples: ["cueloop panes wait 12 --for done --timeout 10m"],
  run({ flags, args: [id] }) {
    const target = paneOf(flags, id);
    const timeoutMs = timeoutOf(flags);
    const wanted = flags.for ?? ["done", "needs-input"];
    return withDaemon(async (client) => {
      const first = await client.call("pane.get", target);
      const over = new AbortController();
      let last: AgentState | undefined;
      async function refresh(): Promise<{ stale: boolean } | void> {
        const { panes, stale } = await overviewOf(client, target);
        if (stale) return { stale };
        const pane = panes.find(({ instance }) => instance === first.instance);
        const state = pane?.state ?? "gone";
        if (wanted.includes(state) || state === "gone") over.abort();
        else if (pane && state === "needs-input" && last !== state) {
          say(`${pane.id}: ${describePaneState(pane)}. Still waiting.`);
        }
        last = state;
      }
      await refresh();
      const cancel = runAfter(timeoutMs, () => over.abort());
      await followPanes(client, refresh, over.signal).finally(cancel);

      const asJson = (timedOut: boolean) => printJson({ id: target.id, state: last ?? null, timedOut });
      if (last && wanted.includes(last)) return flags.json ? asJson(false) : print(last);
      if (last === "gone") {
        throw new CueloopError("not_found", `The agent in pane ${target.id} has gone.`, {
          hint: "To list the Panes, run: cueloop panes",
        });
      }
      if (flags.json) asJson(true);
      say(`Timed out: ${last ? `pane ${target.id} is still ${last}` : "tmux did not answer"}.`);
      return EXIT.timedOut;
    });
  },
});

export const send = command({
  summary: "Type a prompt into a Pane, if its agent is at an empty prompt",
  args: ["PANE", "TEXT"],
  details:
    "With - for TEXT it reads stdin. Exits 0 once the turn has started, 4 if a dialog is open, and otherwise 1.\n" +
    "It never types into a dialog, a shell or someone's draft.",
  flags: {
    json: { help: "print the outcome: sent, refused with a reason, or unconfirmed" },
    ...SERVER_FLAGS,
  },
  examples: ['cueloop panes send 12 "Run the tests"', "cueloop panes send 12 - < notes.md"],
  async run({ flags, args: [id, words = ""] }) {
    const target = paneOf(flags, id);
    const text = words === "-" ? await (await import("../../read-text.ts")).readText("-") : words;
    const outcome = await withDaemon((client) =>
      client.call("pane.send", { ...target, text }, { timeoutMs: SEND_MS }),
    );
    if (flags.json) printJson(outcome);
    if (outcome.type === "sent") return EXIT.success;
    if (outcome.type === "unconfirmed") {
      warn(
        outcome.message,
        `The text may be in the Pane. Look before you send it again: cueloop panes focus ${target.id}`,
      );
      return EXIT.failure;
    }
    warn(`Nothing was typed into ${target.id}. ${outcome.message}`);
    return outcome.reason === "dialog" ? EXIT.personNeeded : EXIT.failure;
  },
});

/** Longer than all the steps of a send may take together. */
const SEND_MS = 60_000;
