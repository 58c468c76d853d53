import { command, type ExitCode } from "../command.ts";
import { withDaemon } from "../connect.ts";
import { canShowScreen, noScreenError, showThread } from "../io/screens.ts";
import { threadIdOf } from "../review/thread-name.ts";

export const open = command({
  summary: "Show a review that is already there",
  args: ["REVIEW"],
  details: "The word open can be left out, unless the name looks like a command.",
  examples: ["cueloop open ses_20260105093000_0a1b2c3", 'cueloop "Cache rewrite"'],
  run: ({ args: [name = ""] }) => openNamed(name),
});

export function openNamed(name: string): Promise<ExitCode> {
  return withDaemon(async (client) => {
    const id = await threadIdOf(client, name);
    if (await canShowScreen()) return showThread(client, id);
    await client.call("session.get", { id, view: "summary" });
    throw await noScreenError("The review screen", `To read the review, run: cueloop session get ${id}`);
  });
}
