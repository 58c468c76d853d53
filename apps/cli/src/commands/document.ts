import type { DaemonClient } from "@cueloop/client";
import { readWorkspace } from "@cueloop/git";
import { CueloopError, type ThreadSummary } from "@cueloop/schema";
import { sourceOf, textFrom } from "../artifacts.ts";
import { command } from "../command.ts";
import { OPENER_FLAGS, openThread, presentThread } from "../opener.ts";

type DocumentType = "plan" | "reply";

export const plan = documentCommand("plan", "Review a plan");
export const reply = documentCommand("reply", "Review an agent's reply");

function documentCommand(type: DocumentType, summary: string) {
  return command({
    summary,
    args: ["[FILE | -]"],
    details: `With - it reads stdin. With nothing, it opens the latest ${type} that has no verdict.\nOpening the same file again continues the same Thread.`,
    flags: OPENER_FLAGS,
    examples: [`cueloop ${type} ${type}.md --wait`, `cueloop ${type}`],
    run({ flags, args: [file] }) {
      if (file === undefined) return presentThread(flags, (client) => latestPending(client, type));
      return openThread(flags, async () => {
        const [workspace, text] = await Promise.all([readWorkspace(process.cwd()), textFrom(type, file)]);
        const source = sourceOf(file);
        return {
          workspace,
          source,
          artifact: { type, ...text, meta: source.kind === "file" ? { planPath: source.path } : {} },
        };
      });
    },
  });
}

async function latestPending(client: DaemonClient, type: DocumentType): Promise<ThreadSummary> {
  const pending = await client.call("session.list", { filter: { status: "pending" }, view: "summary" });
  const latest = pending.findLast(({ artifact }) => artifact.type === type);
  if (latest) return latest;
  throw new CueloopError("nothing_to_review", `No ${type} is waiting for a review.`, {
    hint: `Open one with: cueloop ${type} FILE`,
  });
}
