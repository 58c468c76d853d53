import { readWorkspace } from "@cueloop/git";
import { sourceOf, textFrom } from "../artifacts.ts";
import { command } from "../command.ts";
import { latestPending, OPENER_FLAGS, openThread, presentThread } from "../opener.ts";

type DocumentType = "plan" | "reply" | "prototype";

export const plan = documentCommand("plan", "Review a plan");
export const reply = documentCommand("reply", "Review an agent's reply");
export const prototype = documentCommand("prototype", "Review an HTML prototype, as its source");

function documentCommand(type: DocumentType, summary: string) {
  return command({
    summary,
    args: ["[FILE | -]"],
    details: `With - it reads stdin. With nothing, it opens the latest ${type} that has no verdict.\nOpening the same file again continues the same Thread.`,
    flags: OPENER_FLAGS,
    examples: [`cueloop ${type} ${type}.${type === "prototype" ? "html" : "md"} --wait`, `cueloop ${type}`],
    run({ flags, args: [file] }) {
      if (file === undefined)
        return presentThread(flags, (client) =>
          latestPending(client, type, `cueloop ${type} FILE`, (artifact) => artifact.type === type),
        );
      return openThread(flags, async () => {
        const [workspace, text] = await Promise.all([readWorkspace(process.cwd()), textFrom(type, file)]);
        const source = sourceOf(file);
        return {
          workspace,
          source,
          artifact: {
            type,
            ...text,
            meta:
              source.kind === "file"
                ? { [type === "prototype" ? "prototypePath" : "planPath"]: source.path }
                : {},
          },
        };
      });
    },
  });
}
