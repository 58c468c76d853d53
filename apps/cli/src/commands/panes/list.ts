import { isatty } from "node:tty";
import { type DaemonClient, followPanes } from "@cueloop/client";
import type { ServerPanes } from "@cueloop/protocol";
import { statusText } from "@cueloop/schema/internal";
import { command } from "../../command.ts";
import { withDaemon } from "../../connect.ts";
import { print, printBytes, printJson, say, warn } from "../../io/output.ts";
import { paneOf, SERVER_FLAGS, serverOf } from "./target.ts";

type Server = { tmuxSocket: string };

const CLEAR_SCREEN = "\x1b[H\x1b[2J";
/** How often a terminal's table is drawn again for its clocks. */
const CLOCK_MS = 1000;

export async function overviewOf(client: DaemonClient, server: Server): Promise<ServerPanes> {
  const [overview] = await client.call("pane.overview", server);
  if (!overview) throw new Error("The daemon left out the tmux server that it was asked about.");
  return overview;
}

export const list = command({
  summary: "List the agents in tmux, most urgent first",
  flags: {
    json: { help: "print the published list" },
    watch: { help: "print it again at each change; with --json, one line each" },
    ...SERVER_FLAGS,
  },
  examples: ["cueloop panes list", "cueloop panes --json --watch"],
  run({ flags }) {
    const server = serverOf(flags);
    return withDaemon(async (client) => {
      if (flags.watch) return flags.json ? watchJson(client, server) : watchTable(client, server);
      if (flags.json) return printJson(await client.call("pane.list", server));
      const [overview, { paneTable }] = await Promise.all([overviewOf(client, server), import("./table.ts")]);
      show(overview, paneTable(overview, Date.now()));
    });
  },
});

function show({ panes, warnings, running, stale }: ServerPanes, table: string): void {
  if (panes.length > 0) print(table);
  else if (running && !stale) say("No agents are running in this tmux server.");
  for (const warning of warnings) warn(warning);
}

const forEver = () => new AbortController().signal;

function watchJson(client: DaemonClient, server: Server): Promise<void> {
  let shown: string | undefined;
  const refresh = async () => {
    const published = await client.call("pane.list", server);
    const meaning = JSON.stringify([published.items, published.warnings]);
    if (meaning !== shown) printJson(published, 0);
    shown = meaning;
    return published;
  };
  return followPanes(client, refresh, forEver());
}

async function watchTable(client: DaemonClient, server: Server): Promise<void> {
  const { paneTable } = await import("./table.ts");
  const inPlace = isatty(1);
  let overview = await overviewOf(client, server);
  let shown: string | undefined;
  function draw(): void {
    const table = paneTable(overview, Date.now());
    const states = overview.panes.map(({ id, state, reason }) => [id, state, reason]);
    const meaning = JSON.stringify([inPlace ? table : states, overview.warnings]);
    if (meaning === shown) return;
    if (inPlace || shown) printBytes(Buffer.from(inPlace ? CLEAR_SCREEN : "\n"));
    shown = meaning;
    show(overview, table);
  }
  if (inPlace) setInterval(draw, CLOCK_MS).unref();
  const refresh = async () => {
    overview = await overviewOf(client, server);
    draw();
    return overview;
  };
  return followPanes(client, refresh, forEver());
}

export const detail = command({
  summary: "Print all that is published of one pane, as JSON",
  args: ["PANE"],
  flags: { json: { help: "changes nothing: it is always JSON" }, ...SERVER_FLAGS },
  examples: ["cueloop panes detail 12 | jq -r .item.context.excerpt"],
  run({ flags, args: [id] }) {
    const target = paneOf(flags, id);
    return withDaemon(async (client) => printJson(await client.call("pane.detail", target)));
  },
});

export const status = command({
  summary: "Print the counts for a status line: !1 ✓2 ▸3",
  details: "! needs input, ✓ done, ? unknown, ▸ running. An agent that has had no turn is not counted.",
  flags: {
    tmux: { help: "colour it with tmux's #[…] styles" },
    "set-option": { help: "have the daemon keep the counts in tmux's option @cueloop_counts from now on" },
    json: { help: "print the count of each state, and of panes not yet seen" },
    ...SERVER_FLAGS,
  },
  examples: ["tmux set -g status-right '#(cueloop panes status --tmux)'"],
  async run({ flags }) {
    const server = serverOf(flags);
    const params = { ...server, setOption: flags["set-option"] };
    const counts = await withDaemon((client) => client.call("pane.counts", params));
    return flags.json ? printJson(counts) : print(statusText(counts, { styled: flags.tmux ?? false }));
  },
});
