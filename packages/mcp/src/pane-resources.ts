/** The list and each Pane as read-only resources, whose text is what the Pane socket would reply. */
import { setTimeout as sleep } from "node:timers/promises";
import { type DaemonClient, followPanes } from "@cueloop/client";
import type { PaneResource } from "@cueloop/protocol";
import { type AgentState, errorCode } from "@cueloop/schema";
import { type McpServer, type Resource, ResourceNotFoundError } from "@modelcontextprotocol/server";
import { changes, isList, subjectOf } from "./changes.ts";

interface Context {
  client: DaemonClient;
  tmuxSocket: string;
  era: "legacy" | "modern";
  closed: AbortSignal;
  onError(error: unknown): void;
}

const MIME_TYPE = "application/json";
const PRIORITIES: Record<AgentState, number> = {
  "needs-input": 1,
  done: 0.8,
  unknown: 0.6,
  running: 0.4,
  gone: 0.2,
};
const RETRY_MS = 2000;

export function addPaneResources(server: McpServer["server"], context: Context): void {
  const { client, tmuxSocket, era, closed } = context;
  const look = () => client.call("pane.resources", { tmuxSocket });
  // From MCP 2026-07-28 the SDK keeps the subscriptions, and passes on only the URIs that they name. So there it is
  // told of every URI that a listed Pane has had.
  const uris = new Set<string>();
  let last: PaneResource[] | undefined;

  async function refresh(): Promise<void> {
    const [before, after] = [last, (last = await look())];
    if (era === "modern") for (const { uri } of after) uris.add(uri);
    if (!before || closed.aborted) return;
    const { updated, listChanged } = changes(before, after, uris);
    if (era === "modern") {
      const listed = new Set(after.map(({ uri }) => subjectOf(uri)));
      for (const uri of updated) if (!listed.has(subjectOf(uri))) uris.delete(uri);
    }
    for (const uri of updated) await server.sendResourceUpdated({ uri });
    if (listChanged) await server.sendResourceListChanged();
  }

  // Changes count from a first look, so no answer may be older than that.
  const firstLook = refresh().catch((error: unknown) => closed.aborted || context.onError(error));
  void firstLook.then(async () => {
    while (!closed.aborted) {
      await followPanes(client, refresh, closed).catch(
        (error: unknown) => closed.aborted || context.onError(error),
      );
      await sleep(RETRY_MS, undefined, { ref: false });
    }
  });

  async function read(uri: string): Promise<object> {
    await firstLook;
    const subject = subjectOf(uri);
    if (!subject) throw new ResourceNotFoundError(uri);
    if (isList(subject)) return client.call("pane.list", { tmuxSocket });
    return client.call("pane.detail", { tmuxSocket, id: subject }).catch((error: unknown) => {
      throw errorCode(error) === "not_found" ? new ResourceNotFoundError(uri) : error;
    });
  }

  server.registerCapabilities({ resources: { subscribe: true, listChanged: true } });
  server.setRequestHandler("resources/list", async () => ({
    resources: (await firstLook.then(look)).map(describe),
  }));
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));
  server.setRequestHandler("resources/read", async ({ params: { uri } }) => ({
    contents: [{ uri, mimeType: MIME_TYPE, text: JSON.stringify(await read(uri)) }],
  }));
  server.setRequestHandler("resources/subscribe", async ({ params: { uri } }) => {
    await read(uri);
    uris.add(uri);
    return {};
  });
  server.setRequestHandler("resources/unsubscribe", ({ params: { uri } }) => {
    // A moved Pane may be named by its new URI.
    for (const each of uris) if (subjectOf(each) === subjectOf(uri)) uris.delete(each);
    return {};
  });
}

function describe({ uri, pane, bytes, lastModified }: PaneResource): Resource {
  const words = pane
    ? {
        name: `pane-${pane.id.slice(1)}`,
        title: `${pane.agent.label} in ${pane.workspaceLabel} (${pane.id})`,
        description: `State: ${pane.state}. Gives the agent's place, its last output, and commands that reach it.`,
      }
    : {
        name: "list",
        title: "Agent panes",
        description: "Every agent in tmux with its state, most urgent first.",
      };
  const priority = pane ? PRIORITIES[pane.state] : 1;
  return { uri, ...words, mimeType: MIME_TYPE, size: bytes, annotations: { priority, lastModified } };
}
