import { command, usageError } from "../../command.ts";
import { withDaemon } from "../../connect.ts";
import { print, printJson, say } from "../../io/output.ts";
import { table } from "../../io/table.ts";
import { attachTerminal } from "./attach.ts";

const RECENT = 20;
const ALL = 1000;

export const list = command({
  summary: "Show the warm processes and the recent conversations",
  details: `A conversation is active (in a turn), waiting (on a dialog), idle (warm) or inactive (ended, resumable).
A spare is a warm process that is ready for a fresh turn.`,
  flags: {
    all: { help: `show up to ${ALL} inactive conversations, and not ${RECENT}` },
    json: { help: "print id, agent, cwd, state, pid, title, question and updatedAt" },
  },
  examples: ["cueloop run list"],
  async run({ flags }) {
    const inactive = flags.all ? ALL : RECENT;
    const found = await withDaemon((client) => client.call("turn.list", { inactive }));
    if (flags.json) return printJson(found);
    if (found.length === 0) return say("No turn has been run yet.");
    const rows = found.map(({ id, state, agent, pid, cwd, title }) => [
      id,
      state,
      agent,
      String(pid ?? "-"),
      cwd,
      title,
    ]);
    print(table([["ID", "STATE", "AGENT", "PID", "FOLDER", "PROMPT"], ...rows]));
  },
});

export const stop = command({
  summary: "End the process of a conversation",
  args: ["[CONVERSATION]"],
  details:
    "A turn that it is in is cancelled. The conversation can still be resumed. The start of an id will do.",
  flags: { all: { help: "end every process" }, json: { help: "print id and stopped, for each" } },
  examples: ["cueloop run stop 3f2a", "cueloop run stop --all"],
  run({ flags, args: [name] }) {
    if ((name === undefined) === !flags.all) {
      throw usageError("cueloop run stop needs an ID or --all.", "See the ids with: cueloop run list");
    }
    return withDaemon(async (client) => {
      const names = name === undefined ? (await client.call("turn.list", {})).map(({ id }) => id) : [name];
      const ends = await Promise.all(names.map((id) => client.call("turn.stop", { id })));
      if (flags.json) return printJson(ends);
      for (const { id, stopped } of ends) say(stopped ? `Stopped ${id}.` : `${id} had no process.`);
    });
  },
});

export const attach = command({
  summary: "Take the terminal of a conversation, to answer its dialog",
  args: ["CONVERSATION"],
  details: "Ctrl-] leaves, and the agent goes on. The start of an id will do.",
  examples: ["cueloop run attach 3f2a"],
  run: async ({ args: [id = ""] }) => say(await attachTerminal(id)),
});
