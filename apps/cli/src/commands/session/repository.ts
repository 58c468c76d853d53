/** The verbs that read the repository behind a Thread. */
import path from "node:path";
import { CueloopError } from "@cueloop/schema";
import { command } from "../../command.ts";
import { printJson } from "../../io/output.ts";
import { callerEnvironment } from "../../review/sources.ts";
import { callMethod, CHANGE_FLAGS, printCall, ROLE_FLAGS } from "./call.ts";

export const workbench = command({
  summary: "Find or start the standing review of a work tree",
  flags: { cwd: { value: "FOLDER", help: "a folder in the work tree" }, ...CHANGE_FLAGS },
  examples: ["cueloop session workbench --view summary"],
  run: ({ flags }) =>
    printCall(flags, "session.workbench", { cwd: path.resolve(flags.cwd ?? "."), env: callerEnvironment() }),
});

export const projectFiles = command({
  summary: "Print the tracked paths of a review's repository",
  args: ["REVIEW"],
  flags: ROLE_FLAGS,
  examples: ["cueloop session project-files $id"],
  run: ({ flags, args: [id = ""] }) => printCall(flags, "session.projectFiles", { id }),
});

export const fileContents = command({
  summary: "Print a file of a review's repository, as it is now",
  args: ["REVIEW", "PATH"],
  flags: ROLE_FLAGS,
  examples: ["cueloop session file-contents $id src/cache.ts"],
  async run({ flags, args: [id = "", file = ""] }) {
    const text = await callMethod(flags, "session.fileContents", { id, path: file });
    if (text !== null) return printJson(text);
    throw new CueloopError("unreadable", `${file} is not a text file inside the repository.`, {
      hint: "Give its path from the root. A link that leads out, a binary and a file over 2 MiB are not read.",
    });
  },
});
