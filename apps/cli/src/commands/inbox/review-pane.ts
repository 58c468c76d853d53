import { agentEnvironment } from "@cueloop/config/internal";
import type { DaemonClient } from "@cueloop/client";
import type { WatchedPane } from "@cueloop/protocol";
import { CueloopError } from "@cueloop/schema";
import { openDiff } from "../../review/artifacts.ts";

/** Opens the Thread that `cueloop diff` would open in that Pane's folder, binds it to the Pane, and gives its id. */
export async function reviewPane(client: DaemonClient, pane: WatchedPane): Promise<string> {
  const { cwd } = pane;
  if (cwd === "") {
    throw new CueloopError("not_found", `tmux does not know the folder of pane ${pane.id}.`, {
      hint: "Run cueloop diff in that folder.",
    });
  }
  const { workspace, text, source, title } = await openDiff(cwd);
  const thread = await client.call("session.open", {
    workspace,
    artifact: { type: "diff", ...text, meta: { cwd, title } },
    source,
    view: "summary",
  });
  // Two agents can share a work tree. Feedback that is on its way to the other one stays on its way.
  if (!thread.hold || thread.hold.reason === "gone") {
    await client.call("harness.bindPane", {
      env: agentEnvironment(process.env),
      threadId: thread.id,
      tmuxSocket: pane.tmuxSocket,
      paneId: pane.id,
    });
  }
  return thread.id;
}
