import type { DaemonClient } from "@cueloop/client";
import { loadSettings } from "@cueloop/config/settings";
import type { WatchedPane } from "@cueloop/protocol";
import { errorCode, printableLine } from "@cueloop/schema";
import { describePaneState } from "@cueloop/schema/internal";
import { callerSocketPath, Tmux } from "@cueloop/tmux";
import type { ExitCode } from "../command.ts";
import { withDaemon } from "../connect.ts";
import { print, printJson, say, table } from "../output.ts";
import { canShowScreen, showInbox } from "../screens.ts";

const NOTHING_YET = `Nothing needs you. To begin:
${table(
  [
    ["cueloop diff", "review the changes in a repository"],
    ["cueloop setup", "let your agents ask for reviews, and report their state"],
    ["cueloop panes", "list the agents that are running in tmux"],
    ["cueloop --help", "see all the commands"],
  ],
  "  ",
)}`;

export function inbox(json: boolean): Promise<ExitCode> {
  return withDaemon(async (client) => {
    if (json) return printJson(await whatNeedsYou(client));
    return (await canShowScreen()) ? onScreen(client) : asText(client);
  });
}

async function onScreen(client: DaemonClient): Promise<ExitCode> {
  const { settings, sources, file, warnings } = loadSettings({ cwd: process.cwd() });
  const { TMUX: inTmux, TMUX_PANE: ownPane } = process.env;
  const { preview, close_on_jump: closes } = settings.inbox;
  const tmuxSocket = callerSocketPath();
  // A popup has no pane of its own, and would cover the one that was jumped to.
  const leaves = closes === "always" || (closes === "popup" && inTmux && !ownPane);
  let attachTo: WatchedPane | undefined;

  const code = await showInbox(client, {
    tmuxSocket,
    preview,
    warnings,
    keys: { chosen: settings.keys.inbox, file: sources["keys.inbox"] ?? file },
    review: async (pane) => (await import("./inbox/review-pane.ts")).reviewPane(client, pane),
    attach: async (id, keyboard) => (await import("./run/attach.ts")).attachInChild(id, keyboard),
    async jump(pane) {
      const from = pane.tmuxSocket === tmuxSocket ? ownPane : undefined;
      try {
        await client.call("pane.focus", { tmuxSocket: pane.tmuxSocket, id: pane.id, from });
        return leaves ? "leave" : "stay";
      } catch (error) {
        // With no terminal on that server, this one will do, unless it is inside tmux itself.
        if (errorCode(error) !== "no_tmux_client" || inTmux) throw error;
        attachTo = pane;
        return "leave";
      }
    },
  });
  return attachTo ? new Tmux(attachTo.tmuxSocket).attach(attachTo.id) : code;
}

/** Turns that wait on a dialog, Panes that are blocked or newly done, and Threads with no verdict. */
async function whatNeedsYou(client: DaemonClient) {
  const [conversations, servers, threads] = await Promise.all([
    client.call("turn.list", {}),
    client.call("pane.overview", { tmuxSocket: callerSocketPath() }),
    client.call("session.list", { filter: { status: "pending" }, view: "summary" }),
  ]);
  return {
    conversations: conversations.filter(({ state }) => state === "waiting"),
    panes: servers
      .flatMap(({ panes }) => panes)
      .filter((pane) => pane.unseen || pane.state === "needs-input"),
    threads,
  };
}

async function asText(client: DaemonClient): Promise<void> {
  const { conversations, panes, threads } = await whatNeedsYou(client);
  const rows = [
    ...conversations.map(({ id, agent, cwd }) => [id, agent, "run waits", cwd]),
    ...panes.map((pane) => [pane.id, pane.agent.kind, describePaneState(pane), pane.cwd]),
    ...threads.map(({ id, artifact, title, workspace, stale }) => [
      id,
      artifact.type,
      stale ? `${title} (out of date)` : title,
      workspace.repoRoot,
    ]),
  ];
  if (rows.length === 0) return say(NOTHING_YET);
  print(table(rows.map((row) => row.map(printableLine))));
}
