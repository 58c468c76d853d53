import type { DaemonClient } from "@cueloop/client";
import type { McpServer } from "@modelcontextprotocol/server";
import * as v from "valibot";
import { addTool } from "./tool.ts";

/** Many hosts give their model tools and no resources. */
export function addPaneTools(mcp: McpServer, client: DaemonClient, tmuxSocket: string): void {
  addTool(mcp, "list_panes", {
    title: "List the agents in tmux",
    description: "Lists every coding agent in the user's tmux with its folder and state, most urgent first.",
    input: v.strictObject({}),
    readOnly: true,
    run: () => client.call("pane.list", { tmuxSocket }),
  });
}
