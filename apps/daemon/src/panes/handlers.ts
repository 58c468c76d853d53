/** The `pane.*` methods. */
import { CueloopError, type PaneDetail, printableLine } from "@cueloop/schema";
import { parsePaneId } from "@cueloop/schema/internal";
import type { AgentRegistry } from "../agents/registry.ts";
import type { SendOnce } from "../agents/send-once.ts";
import type { Handlers } from "../handler.ts";
import { paneCounts } from "./counts.ts";
import type { PaneService } from "./pane-service.ts";
import type { WatchedServer } from "./watched-server.ts";

export function paneHandlers(
  panes: PaneService,
  agents: AgentRegistry,
  sendOnce: SendOnce,
): Handlers<"pane"> {
  const locate = (params: { tmuxSocket: string; id: string }) => locatePane(panes, params);

  return {
    "pane.list": async ({ tmuxSocket }) => (await panes.server(tmuxSocket)).publisher.state.list(),

    "pane.resources": async ({ tmuxSocket }) => (await panes.server(tmuxSocket)).publisher.state.resources(),

    async "pane.counts"({ tmuxSocket, setOption }) {
      const server = await panes.server(tmuxSocket);
      if (setOption) await panes.statusLines.add(server);
      return paneCounts(server.overview());
    },

    "pane.get": async (params) => (await locate(params)).pane,

    async "pane.detail"(params): Promise<PaneDetail> {
      const { server, pane } = await locate(params);
      const detail = server.publisher.state.detail(pane.id);
      if (detail.ok) return detail;
      throw notFound(server, detail.error.message);
    },

    "pane.overview": ({ tmuxSocket, all }) => panes.overviews(tmuxSocket, all),

    async "pane.screen"(params) {
      const { server, pane } = await locate(params);
      return { text: server.publisher.screen(pane.id) ?? "" };
    },

    async "pane.explain"({ tmuxSocket, id }) {
      const paneId = checkedId(id);
      const server = await panes.server(tmuxSocket);
      const explanation = await server.publisher.explain(paneId);
      const { stale, warnings } = server.overview();
      if (stale)
        throw new CueloopError("tmux_failed", `Pane ${paneId} cannot be read now.`, { hint: warnings[0] });
      if (explanation) return explanation;
      throw notFound(server, `tmux has no live pane ${paneId}.`);
    },

    async "pane.focus"(params) {
      const { server, pane } = await locate(params);
      await server.focus(pane, params.from);
      return {};
    },

    async "pane.markSeen"(params) {
      const { server, pane } = await locate(params);
      server.markSeen(pane);
      return {};
    },

    "pane.send": ({ tmuxSocket, id, text, instance }, { requestKey }) => {
      const paneId = checkedId(id);
      return sendOnce(requestKey, async () => {
        const server = await panes.server(tmuxSocket);
        await server.publisher.look();
        const pane = server.lastPanes.find((each) => each.id === paneId);
        const agentId = agents.idOfAddress(paneId, { tmuxSocket }) ?? "";
        const agent = agents.list().find((each) => each.id === agentId && each.inPane);
        const isMeant = instance === undefined || instance === pane?.instance;
        // The host types through the agent's wrap, if it has one. In any other case tmux can say what is wrong.
        if (agent?.host.send && isMeant) return agent.host.send(agentId, text);
        return agents.aroundPrompt(agentId, text, () => server.publisher.send(paneId, text, { instance }));
      });
    },
  };
}

export async function locatePane(panes: PaneService, { tmuxSocket, id }: { tmuxSocket: string; id: string }) {
  const paneId = checkedId(id);
  const server = await panes.server(tmuxSocket);
  const pane = await server.find(paneId);
  if (!pane) throw notFound(server, `No agent is known in pane ${paneId}.`);
  return { server, pane };
}

function checkedId(id: string): string {
  const paneId = parsePaneId(id);
  if (paneId) return paneId;
  throw new CueloopError("invalid_params", `"${printableLine(id.slice(0, 100))}" is no pane id.`, {
    hint: "Write 12, %12 or the pane's URI.",
  });
}

/** When tmux is absent or silent, the hint says so, because that is what the person has to mend. */
function notFound(server: WatchedServer, message: string): CueloopError {
  const { running, stale, warnings } = server.overview();
  const hint = running && !stale ? "To list the panes, run: cueloop panes" : warnings[0];
  return new CueloopError("not_found", message, { hint });
}
