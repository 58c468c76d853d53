/** The ids that a running daemon knows. With none running, or one that is slow, there are none. */
import type { DaemonClient } from "@cueloop/client";
import { withDaemon } from "../../connect.ts";
import { serverOf } from "../panes/target.ts";
import type { Candidate, Place } from "./place.ts";

/** About a screenful. */
const RECENT = 30;
/** Someone is waiting at a prompt. */
const SOON = { timeoutMs: 1500 };

const SOURCES = {
  async REVIEW(client, { typed }) {
    const recent = await client.call(
      "session.list",
      { limit: RECENT, machines: true, view: "summary" },
      SOON,
    );
    const isOlder = typed.startsWith("ses_") && !recent.some(({ id }) => id.startsWith(typed));
    const threads = isOlder ? (await client.call("session.find", { name: typed }, SOON)).threads : recent;
    return threads
      .toReversed()
      .map(({ id, title, message }) => [id, `${title} (${message?.outcome ?? "pending"})`]);
  },

  async PANE(client, { typed, flags }) {
    const [server] = await client.call("pane.overview", serverOf(flags), SOON);
    return (server?.panes ?? []).map(({ id, agent, workspaceLabel, state }) => [
      /^\d/.test(typed) ? id.slice(1) : id,
      `${agent.label} in ${workspaceLabel} (${state})`,
    ]);
  },

  async AGENT(client, { flags }) {
    const { agents } = await client.call("agent.list", serverOf(flags), SOON);
    return agents.map(({ id, name, cwd, state }) => [id, `${name} in ${cwd.split("/").at(-1)} (${state})`]);
  },

  async CONVERSATION(client) {
    const conversations = await client.call("turn.list", { inactive: RECENT }, SOON);
    return conversations.map(({ id, title, state }) => [id, `${title} (${state})`]);
  },
} satisfies Record<string, (client: DaemonClient, place: Place) => Promise<Candidate[]>>;

export async function idsOf(kind: keyof typeof SOURCES, place: Place): Promise<Candidate[]> {
  const found = await withDaemon<Candidate[]>((client) => SOURCES[kind](client, place), {
    autostart: false,
  }).catch(() => []);
  // An imported Thread's id is someone else's text, and bash would put it on the line unquoted.
  return found.filter(([id]) => /^[\w%.@/-]+$/.test(id));
}
