import { printableLine } from "@cueloop/schema";
import type { ExitCode } from "../command.ts";
import { withDaemon } from "../connect.ts";
import { print, say, table } from "../output.ts";
import { hasTerminal, showInbox } from "../screens.ts";

/** With no terminal, it prints the Threads that have no verdict. */
export function inbox(): Promise<ExitCode> {
  return withDaemon(async (client) => {
    if (hasTerminal()) return showInbox(client);
    const pending = await client.call("session.list", { filter: { status: "pending" }, view: "summary" });
    const rows = pending.map(({ id, artifact, title, workspace }) =>
      [id, artifact.type, title, workspace.repoRoot].map(printableLine),
    );
    return rows.length > 0 ? print(table(rows)) : say("Nothing to review. Run cueloop diff in a repository.");
  });
}
