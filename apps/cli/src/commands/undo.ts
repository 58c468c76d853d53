/** The commands that write to the work tree. */
import { command, usageError, wholeNumber } from "../command.ts";
import { withDaemon } from "../connect.ts";
import { threadIdOf } from "../review/thread-name.ts";
import { targetOf } from "./agents/target.ts";
import { SERVER_FLAGS } from "./panes/target.ts";
import { confirmAndWrite, WRITE_FLAGS, WRITE_MS } from "./undo/confirm.ts";

const SAFETY =
  "It keeps every other change, in the same file too, and writes all of its files or none. In a terminal it asks first.\n" +
  "It refuses while the agent is in a turn, during a merge or a rebase, and when an agent runs it.";

export const undo = command({
  summary: "Take back an agent's last turn that changed something",
  args: ["AGENT"],
  details: SAFETY,
  flags: {
    turn: { value: "N", help: "take back this turn, as cueloop agents turns counts them" },
    shared: { help: "also take back the changes that may be somebody else's" },
    ...WRITE_FLAGS,
    ...SERVER_FLAGS,
  },
  examples: ["cueloop undo codex --dry-run", "cueloop undo codex --turn 2 --tell"],
  run({ flags, args: [word] }) {
    const turn = flags.turn === undefined ? undefined : wholeNumber("--turn", flags.turn);
    if (turn === 0) throw usageError('--turn cannot be "0".', "Turns count from 1.");
    const params = { ...targetOf(flags, word), turn, withShared: flags.shared };
    return withDaemon((client) =>
      confirmAndWrite(flags, {
        call: (options) => client.call("agent.undo", { ...params, ...options }, { timeoutMs: WRITE_MS }),
        leftOutBecause: "no snapshot holds them",
        wayBack: ["redo", params.agent],
      }),
    );
  },
});

export const redo = command({
  summary: "Put back what the last undo of an agent took back",
  args: ["AGENT"],
  details: SAFETY,
  flags: { ...WRITE_FLAGS, ...SERVER_FLAGS },
  examples: ["cueloop redo codex"],
  run({ flags, args: [word] }) {
    const params = targetOf(flags, word);
    return withDaemon((client) =>
      confirmAndWrite(flags, {
        call: (options) => client.call("agent.redo", { ...params, ...options }, { timeoutMs: WRITE_MS }),
        leftOutBecause: "no snapshot holds them",
      }),
    );
  },
});

export const apply = command({
  summary: "Write a review's rejections and suggestions into the work tree",
  args: ["REVIEW"],
  details: `For a document, it also writes your edits and cuts. The agent is not asked for what has been applied.\n${SAFETY}`,
  flags: { undo: { help: "take back the last apply of this review" }, ...WRITE_FLAGS },
  examples: ["cueloop apply $id --dry-run", "cueloop apply $id", "cueloop apply $id --undo"],
  run: ({ flags, args: [name = ""] }) =>
    withDaemon(async (client) => {
      const params = { id: await threadIdOf(client, name), undo: flags.undo };
      return confirmAndWrite(flags, {
        call: (options) => client.call("session.apply", { ...params, ...options }, { timeoutMs: WRITE_MS }),
        leftOutBecause: "the lines that they were written for have changed or gone",
        leftOutNoun: "Suggestions in these files",
        wayBack: flags.undo ? undefined : ["apply", params.id, "--undo"],
      });
    }),
});
