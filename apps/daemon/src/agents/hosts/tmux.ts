/** The agents in the panes of every tmux server that the daemon watches. */
import fs from "node:fs";
import { refused } from "@cueloop/agent-terminal/internal";
import { programName } from "@cueloop/agents/internal";
import { realPath } from "@cueloop/config/internal";
import { familyOf, systemProcessTable } from "@cueloop/processes/internal";
import type { BoundAgent, Pane } from "@cueloop/schema";
import { chosenWindowName, hasLeft, parsePaneId } from "@cueloop/schema/internal";
import { LRUCache } from "lru-cache";
import type { PaneService } from "../../panes/pane-service.ts";
import type { WatchedServer } from "../../panes/watched-server.ts";
import { type AgentHost, agentId, GONE, type HostedAgent, UNKNOWN } from "../host.ts";

const MAX_REMEMBERED_PANES = 500;

function runsTmux(panePid: number): boolean {
  const read = systemProcessTable().commandReader();
  return familyOf(panePid).some((pid) => programName(read(pid)?.argv[0] ?? "").startsWith("tmux"));
}

const idOf = ({ instance }: Pick<Pane, "instance">) => agentId("tmux", instance);

export function agentInPane({
  agent,
  tmuxSocket,
  id,
  instance,
  agentPid,
}: Pane & { tmuxSocket: string }): BoundAgent {
  return {
    kind: agent.kind,
    label: agent.label,
    pane: { tmuxSocket, id, instance },
    pid: agentPid ?? undefined,
  };
}

export function tmuxHost(panes: PaneService, onChange: () => void): AgentHost {
  panes.subscribe(onChange);
  // A Pane that has not changed is the same object at the next look, so its id is hashed once.
  const ids = new WeakMap<Pane, string>();

  const showsTmux = new LRUCache<string, boolean>({ max: MAX_REMEMBERED_PANES });

  /** A pane that is attached to another tmux shows an agent of that server, which lists it if it is watched. */
  function isMirror(server: WatchedServer, pane: Pane): boolean {
    const { agentPid, panePid, instance, agent } = pane;
    if (agentPid !== undefined || panePid === null || hasLeft(pane)) return false;
    const isShown = (other: Pane) => other.agent.kind === agent.kind && !hasLeft(other);
    if (!panes.watched.some((other) => other !== server && other.lastPanes.some(isShown))) return false;
    if (!showsTmux.has(instance)) showsTmux.set(instance, runsTmux(panePid));
    return showsTmux.get(instance) ?? false;
  }

  function agentsOf(server: WatchedServer): (HostedAgent & { pane: Pane })[] {
    const { isStale, tmuxSocket } = server;
    return server.lastPanes.map((pane) => {
      const id = ids.get(pane) ?? idOf(pane);
      ids.set(pane, id);
      return {
        id,
        kind: pane.agent.kind,
        name: chosenWindowName(pane) ?? pane.agent.label,
        chosenName: chosenWindowName(pane),
        cwd: pane.cwd,
        pid: pane.agentPid,
        terminalPid: pane.panePid ?? undefined,
        isMirror: isMirror(server, pane),
        ...(isStale && !hasLeft(pane) ? UNKNOWN : { state: pane.state, reason: pane.reason }),
        hasDraft: pane.composer === "draft",
        turnMark: server.unseenTurnsOf(pane),
        excerpt: pane.excerpt,
        isSeen: !server.isNews(pane),
        inPane: { id: pane.id, tmuxSocket, label: pane.agent.label, workspaceLabel: pane.workspaceLabel },
        pane,
      };
    });
  }

  function locate(id: string): { server: WatchedServer; pane: Pane } | undefined {
    for (const server of panes.watched) {
      const pane = agentsOf(server).find((agent) => agent.id === id)?.pane;
      if (pane) return { server, pane };
    }
    return undefined;
  }

  return {
    list: () => panes.watched.flatMap(agentsOf),

    inboxItems: () =>
      panes.watched
        .flatMap((server) => server.overview().panes)
        .map((pane) => ({ type: "pane", pane, agentId: idOf(pane) })),

    async refresh({ tmuxSocket }, { findNew }) {
      const own = tmuxSocket && fs.existsSync(tmuxSocket) ? await panes.server(tmuxSocket) : undefined;
      if (findNew) await own?.publisher.look();
      const servers = panes.isWatching ? await panes.servers() : [];
      return servers
        .filter(({ publisher }) => !publisher.serverGone)
        .flatMap((server) => server.overview().warnings);
    },

    idOfAddress(word, { tmuxSocket }) {
      const paneId = parsePaneId(word);
      if (!paneId || !tmuxSocket) return undefined;
      const server = panes.watched.find((watched) => watched.tmuxSocket === realPath(tmuxSocket));
      const pane = server?.lastPanes.find(({ id }) => id === paneId);
      return pane && idOf(pane);
    },

    bindings: {
      idOf: ({ pane }) => pane && idOf(pane),
      describe(id) {
        const found = locate(id);
        return found && agentInPane({ ...found.pane, tmuxSocket: found.server.tmuxSocket });
      },
      async status({ pane: bound }) {
        if (!bound || !fs.existsSync(bound.tmuxSocket)) return GONE;
        const server = await panes.server(bound.tmuxSocket);
        if (server.publisher.serverGone) return GONE;
        if (server.isStale) return UNKNOWN;
        return agentsOf(server).find(({ pane }) => pane.instance === bound.instance) ?? GONE;
      },
    },

    async look(id) {
      await locate(id)?.server.publisher.look();
    },

    screen(id, options) {
      const found = locate(id);
      return found?.server.publisher.screen(found.pane.id, options) ?? "";
    },

    async snapshot(id) {
      const found = locate(id);
      const now = await found?.server.publisher.snapshot(found.pane.id);
      return now && ("type" in now || now.instance === found?.pane.instance) ? now : refused("gone");
    },

    async send(id, text, options) {
      const found = locate(id);
      if (!found) return refused("gone");
      return found.server.publisher.send(found.pane.id, text, { ...options, instance: found.pane.instance });
    },

    async findSent(id, text, options) {
      const found = locate(id);
      return found?.server.publisher.findSent(found.pane.id, text, {
        ...options,
        instance: found.pane.instance,
      });
    },

    async focus(id, { tmuxSocket, tmuxPane }) {
      const found = locate(id);
      const isCallersServer = tmuxSocket !== undefined && realPath(tmuxSocket) === found?.server.tmuxSocket;
      await found?.server.focus(found.pane, isCallersServer ? tmuxPane : undefined);
    },
  };
}
