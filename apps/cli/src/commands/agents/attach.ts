/** Gives this terminal to an agent: in tmux, in `cueloop run`, or over ssh on another machine. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { DaemonClient } from "@cueloop/client";
import { CueloopError } from "@cueloop/schema";
import { machineOfId } from "@cueloop/schema/internal";
import { Tmux } from "@cueloop/tmux";
import { command } from "../../command.ts";
import { withDaemon } from "../../connect.ts";
import { say } from "../../io/output.ts";
import { canShowScreen, nameAsViewer, noScreenError } from "../../io/screens.ts";
import { SERVER_FLAGS } from "../panes/target.ts";
import { targetOf } from "./target.ts";

export const attach = command({
  summary: "Show an agent in this terminal, until you detach",
  args: ["AGENT"],
  details:
    "It attaches to the agent's tmux session, or to its conversation of cueloop run. For NAME/AGENT it does so over ssh.",
  flags: SERVER_FLAGS,
  examples: ["cueloop agents attach codex"],
  async run({ flags, args: [word] }) {
    const target = targetOf(flags, word);
    await assertTerminal();
    const start = await withDaemon(async (client) => {
      const { id, pid } = await client.call("agent.get", target);
      if (machineOfId(id) !== undefined) {
        const argv = await sshCommandFor(client, id);
        return () => attachOverSsh(argv);
      }
      const { items } = await client.call("inbox.list", { types: ["pane"], all: true });
      const [pane] = items.flatMap((item) => (item.type === "pane" && item.agentId === id ? item.pane : []));
      if (pane) return () => new Tmux(pane.tmuxSocket).attach(pane.id);
      const conversation = (await client.call("turn.list", {})).find(
        (each) => pid !== null && each.pid === pid,
      );
      if (!conversation) {
        throw new CueloopError("unsupported", "cueloop cannot attach to that agent.", {
          hint: "Go to its own terminal. Only a running agent in tmux or in cueloop run can be attached to.",
        });
      }
      return async () => say(await (await import("../run/attach.ts")).attachTerminal(conversation.id));
    });
    nameAsViewer();
    return start();
  },
});

async function assertTerminal(): Promise<void> {
  if (!(await canShowScreen()))
    throw await noScreenError("Attaching", "To list the agents, run: cueloop agents");
}

async function sshCommandFor(client: DaemonClient, agent: string): Promise<string[]> {
  return (await client.call("agent.focus", { agent })).attach ?? [];
}

/** Resolves to the exit code of ssh. */
async function runSsh(
  [program = "ssh", ...args]: string[],
  keyboard: number | "ignore" | "inherit",
): Promise<number> {
  const [code]: unknown[] = await once(
    spawn(program, args, { stdio: [keyboard, "inherit", "inherit"] }),
    "close",
  );
  return typeof code === "number" ? code : 1;
}

export async function attachOverSsh(argv: string[]): Promise<number> {
  await assertTerminal();
  return (await runSsh(argv, "inherit")) === 0 ? 0 : 1;
}

/** The inbox paints over whatever ssh has printed, so a failure says how to see that. */
export async function attachFromInbox(
  client: DaemonClient,
  agent: string,
  keyboard: number | "ignore",
): Promise<void> {
  if ((await runSsh(await sshCommandFor(client, agent), keyboard)) === 0) return;
  throw new CueloopError("not_attached", `Could not attach to that agent, or the link broke.`, {
    hint: `To see why, run: cueloop agents attach ${agent}`,
  });
}
