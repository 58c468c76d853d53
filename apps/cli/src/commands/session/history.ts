/** The verbs that move through a Thread's history. */
import { command } from "../../command.ts";
import { printJson } from "../../io/output.ts";
import { CHANGE_FLAGS, getThread, printCall, ROLE_FLAGS } from "./call.ts";

export const history = command({
  summary: "Print a review's entries, branches and labels, without their texts",
  args: ["REVIEW"],
  flags: ROLE_FLAGS,
  examples: ["cueloop session history $id"],
  async run({ flags, args: [id = ""] }) {
    const tree = (await getThread(flags, id, "full")).history;
    const entries = tree?.entries.map((entry) =>
      entry.type === "message"
        ? { ...entry, message: { ...entry.message, body: undefined } }
        : { ...entry, content: undefined },
    );
    printJson({ ...tree, entries });
  },
});

export const navigate = command({
  summary: "Go back to an entry; what came after it stays in the tree",
  args: ["REVIEW", "ENTRY"],
  flags: {
    summary: { value: "TEXT", help: "what to remember of the entries that are left" },
    branch: { value: "NAME", help: "the branch to take back, if not the current one" },
    ...CHANGE_FLAGS,
  },
  examples: ['cueloop session navigate $id ent_3f9c2d1e0b7a4c5d --summary "A wrong turn"'],
  run: ({ flags, args: [id = "", entryId = ""] }) =>
    printCall(flags, "session.navigate", { id, entryId, summary: flags.summary, branch: flags.branch }),
});

const named = (verb: string, summary: string) => ({
  summary,
  args: ["REVIEW", "NAME"],
  flags: CHANGE_FLAGS,
  examples: [`cueloop session ${verb} $id strict`] satisfies [string],
});

export const branch = command({
  ...named("branch", "Start a branch at the tip, and go there"),
  run: ({ flags, args: [id = "", name = ""] }) => printCall(flags, "session.branch", { id, name }),
});

export const switchBranch = command({
  ...named("switch", "Go to another branch"),
  run: ({ flags, args: [id = "", name = ""] }) => printCall(flags, "session.switch", { id, branch: name }),
});

export const label = command({
  ...named("label", "Name the tip"),
  run: ({ flags, args: [id = "", name = ""] }) => printCall(flags, "session.label", { id, label: name }),
});

export const fork = command({
  summary: "Start a new review with this one's revisions and comments",
  args: ["REVIEW"],
  flags: CHANGE_FLAGS,
  examples: ["cueloop session fork $id --view summary"],
  run: ({ flags, args: [id = ""] }) => printCall(flags, "session.fork", { id }),
});
