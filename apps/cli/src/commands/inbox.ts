import type { DaemonClient } from "@cueloop/client";
import { loadSettings } from "@cueloop/config/settings";
import type { WatchedPane } from "@cueloop/protocol";
import type { InboxItem } from "@cueloop/protocol/internal";
import { errorCode, printableLine } from "@cueloop/schema";
import { callerSocketPath, Tmux } from "@cueloop/tmux";
import { inboxEntry } from "@cueloop/view-model/internal";
import type { ExitCode } from "../command.ts";
import { withDaemon } from "../connect.ts";
import { print, printJson, say, warn } from "../io/output.ts";
import { table } from "../io/table.ts";
import { canShowScreen, showInbox } from "../io/screens.ts";

const NOTHING_YET = `Nothing needs you. To begin:
${table(
  [
    ["cueloop diff", "review the changes in a repository"],
    ["cueloop setup", "let your agents ask for reviews, and report their state"],
    ["cueloop agents", "list the agents that are running"],
    ["cueloop --help", "see all the commands"],
  ],
  "  ",
)}`;

export function inbox(json: boolean): Promise<ExitCode> {
  return withDaemon(async (client) => {
    if (json) return printJson(byType(await whatNeedsYou(client)));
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
  const review = async (address: { agent: string; tmuxSocket?: string }) =>
    (await import("./inbox/review-agent.ts")).reviewAgent(client, address);

  const code = await showInbox(client, {
    tmuxSocket,
    preview,
    warnings,
    keys: { chosen: settings.keys.inbox, file: sources["keys.inbox"] ?? file },
    review: (pane) => review({ agent: pane.id, tmuxSocket: pane.tmuxSocket }),
    reviewAgent: (agent) => review({ agent }),
    attach: async (id, keyboard) => (await import("./run/attach.ts")).attachInChild(id, keyboard),
    attachOverSsh: async (agent, keyboard) =>
      (await import("./agents/attach.ts")).attachFromInbox(client, agent, keyboard),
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

async function whatNeedsYou(client: DaemonClient): Promise<InboxItem[]> {
  const { items, warnings = [] } = await client.call("inbox.list", {
    tmuxSocket: callerSocketPath(),
    machines: true,
  });
  for (const warning of warnings) warn(warning);
  return items;
}

/** A Pane's own id means nothing here, so the commands need its agent's. */
const onMachine = ({ machine, agentId }: { machine?: string; agentId?: string }) =>
  machine === undefined ? {} : { machine, agentId };

function byType(items: InboxItem[]) {
  return {
    agents: items.flatMap((item) => (item.type === "agent" ? item.agent : [])),
    conversations: items.flatMap((item) => (item.type === "conversation" ? item.conversation : [])),
    panes: items.flatMap((item) => (item.type === "pane" ? { ...item.pane, ...onMachine(item) } : [])),
    threads: items.flatMap((item) => (item.type === "thread" ? item.thread : [])),
  };
}

async function asText(client: DaemonClient): Promise<void> {
  const items = await whatNeedsYou(client);
  if (items.length === 0) return say(NOTHING_YET);
  print(table(items.map((item) => columnsOf(item).map(printableLine))));
}

function columnsOf(item: InboxItem): string[] {
  const { state } = inboxEntry(item);
  switch (item.type) {
    case "agent":
      return [item.agent.id, item.agent.kind, state, item.agent.cwd];
    case "conversation":
      return [item.conversation.id, item.conversation.agent, state, item.conversation.cwd];
    case "pane":
      return [
        item.machine === undefined ? item.pane.id : (item.agentId ?? ""),
        item.pane.agent.kind,
        state,
        item.pane.cwd,
      ];
    case "thread": {
      const { id, artifact, title, workspace, stale, message, checks, critique } = item.thread;
      // A Thread that only waits for its verdict needs no explanation.
      return [
        id,
        artifact.type,
        stale || message || checks || critique || item.isStale ? `${title} (${state})` : title,
        workspace.repoRoot,
      ];
    }
  }
}
