import fs from "node:fs";
import { followAgents } from "@cueloop/client";
import { errorCode, printableLine } from "@cueloop/schema";
import { describePaneState } from "@cueloop/schema/internal";
import { command } from "../../command.ts";
import { withDaemon } from "../../connect.ts";
import { print, printJson, say, warn } from "../../io/output.ts";
import { table } from "../../io/table.ts";
import { ownPane, SERVER_FLAGS, serverOf } from "../panes/target.ts";
import { attachOverSsh } from "./attach.ts";
import { promptOf, reportSend, SEND_FLAGS, SEND_MS } from "./send.ts";
import { targetOf } from "./target.ts";
import { WAIT_FLAGS, waitForState } from "./wait.ts";

export const list = command({
  summary: "List every agent, most urgent first",
  flags: {
    json: { help: "print agents, each with id, kind, name, state, reason, cwd, host, machine and pid" },
    ...SERVER_FLAGS,
  },
  examples: ["cueloop agents list --json"],
  async run({ flags }) {
    const server = serverOf(flags);
    const { agents, warnings } = await withDaemon((client) => client.call("agent.list", server));
    const isNamed = flags["tmux-socket"] !== undefined || flags["tmux-name"] !== undefined;
    if (isNamed && !fs.existsSync(server.tmuxSocket))
      warn(`No tmux server is running at ${server.tmuxSocket}. Check the name that you gave to tmux.`);
    for (const warning of warnings) warn(warning);
    if (flags.json) return printJson({ agents });
    if (agents.length === 0) return say("No agents are running.");
    const rows = agents.map(({ id, state, reason, kind, name, cwd }) => {
      const detail = reason === null || reason === "turn-ended" ? "-" : describePaneState({ state, reason });
      return [id, state, detail, kind, name, cwd].map(printableLine);
    });
    print(table([["AGENT", "STATE", "DETAIL", "KIND", "NAME", "FOLDER"], ...rows]));
    for (const { id, limits } of agents) if (limits) say(printableLine(`${id}: ${limits.hint}`));
  },
});

export const focus = command({
  summary: "Jump to an agent in tmux",
  args: ["AGENT"],
  details:
    "An agent of another machine is attached to in this terminal, over ssh. For an agent outside tmux, it exits 1\n" +
    "and says how to get there.",
  flags: SERVER_FLAGS,
  examples: ["cueloop agents focus codex"],
  async run({ flags, args: [word] }) {
    const target = targetOf(flags, word);
    const { attach } = await withDaemon((client) =>
      client.call("agent.focus", { ...target, tmuxPane: ownPane(target.tmuxSocket) }),
    );
    return attach && attachOverSsh(attach);
  },
});

export const rename = command({
  summary: "Give an agent a name",
  args: ["AGENT", "NAME"],
  details:
    "The inbox shows the name, and every command takes it as an AGENT. It lasts as long as the agent does, also when\n" +
    "the daemon restarts. An empty NAME takes it away. The window in tmux is not renamed.",
  flags: { json: { help: "print the agent" }, ...SERVER_FLAGS },
  examples: ["cueloop agents rename %12 billing", 'cueloop agents rename billing ""'],
  async run({ flags, args: [word, name = ""] }) {
    const agent = await withDaemon((client) =>
      client.call("agent.rename", { ...targetOf(flags, word), name }),
    );
    if (flags.json) return printJson(agent);
    say(`The agent is now called ${printableLine(agent.name)}.`);
  },
});

export const wait = command({
  summary: "Wait until an agent is in a state, and print that state",
  args: ["AGENT"],
  details: "Exits 1 if the agent goes first. It carries on if the daemon restarts.",
  flags: { ...WAIT_FLAGS, ...SERVER_FLAGS },
  examples: ["cueloop agents wait codex --for done --timeout 10m"],
  run({ flags, args: [word] }) {
    const target = targetOf(flags, word);
    return waitForState(flags, target.agent, async (client) => {
      // From here on the id is used, because a name could come to mean another agent.
      const { id } = await client.call("agent.get", target);
      return {
        id,
        noun: `agent ${printableLine(target.agent)}`,
        goneMessage: `The agent ${printableLine(target.agent)} has gone.`,
        goneHint: "To list the agents, run: cueloop agents",
        follow: (refresh, signal) => followAgents(client, refresh, signal),
        async read() {
          try {
            const { state, reason } = await client.call("agent.get", { ...target, agent: id });
            // A look that was only late also gives `unknown`, and no event says when that has passed.
            return { status: { state, reason: reason ?? undefined }, stale: state === "unknown" };
          } catch (error) {
            if (errorCode(error) !== "not_found") throw error;
            return { status: { state: "gone" }, stale: false };
          }
        },
      };
    });
  },
});

export const send = command({
  summary: "Type a prompt into an agent, if it is at an empty prompt",
  args: ["AGENT", "TEXT"],
  details:
    "With - for TEXT it reads stdin. Exits 0 once the turn has started, 4 if a dialog is open, and otherwise 1.\n" +
    "It never types into a dialog, a shell or someone's draft. It reaches agents in tmux, under cueloop wrap and of cueloop run.",
  flags: { ...SEND_FLAGS, ...SERVER_FLAGS },
  examples: ['cueloop agents send codex "Run the tests"', "cueloop agents send %12 - < notes.md"],
  async run({ flags, args: [word, words] }) {
    const target = targetOf(flags, word);
    const text = await promptOf(words);
    const outcome = await withDaemon((client) =>
      client.call("agent.send", { ...target, text }, { timeoutMs: SEND_MS }),
    );
    const name = printableLine(target.agent);
    const unconfirmedHint = "The agent may have the text. Look at it before you send it again.";
    return reportSend(outcome, { json: flags.json, name, unconfirmedHint });
  },
});
