/** A Pane in its published forms. */
import type { AgentState, Pane, PaneDetailItem, PaneError, PaneListItem } from "@cueloop/schema";

/** All that a reply depends on besides the Panes. */
export interface Dialect {
  /** Stand in for ilmari: its URIs, and its meaning of `needs-input`. */
  ilmari: boolean;
  refreshMs: number;
  /** How a suggested command starts: `tmux`, or `tmux -S SOCKET`. */
  tmuxArgv: readonly string[];
}

const STATUSES = {
  "needs-input": "waiting-input",
  done: "finished",
  unknown: "unknown",
  running: "running",
  gone: "terminated",
} as const;

export const productName = ({ ilmari }: Pick<Dialect, "ilmari">): string => (ilmari ? "ilmari" : "cueloop");

export const listUri = (dialect: Dialect): string => `${productName(dialect)}://list`;

export const paneUri = ({ sessionId, windowId, id }: Pane, dialect: Dialect): string =>
  `${productName(dialect)}://${sessionId.slice(1)}/${windowId.slice(1)}/${id.slice(1)}`;

export function publishedState({ state, reason }: Pane, { ilmari }: Dialect): AgentState {
  return ilmari && state === "done" && reason !== "exited" ? "needs-input" : state;
}

export function refusal(code: PaneError["error"]["code"], message: string): PaneError {
  return { ok: false, error: { code, message } };
}

function capture(intent: "inspect" | "result", lines: number, { id }: Pane, { tmuxArgv }: Dialect) {
  const argv = [...tmuxArgv, "capture-pane", "-p", "-J", "-t", id, "-S", `-${lines}`];
  return { intent, kind: "tmux", argv } as const;
}

function next(pane: Pane, dialect: Dialect): PaneListItem["next"] {
  switch (publishedState(pane, dialect)) {
    case "needs-input":
      return capture("inspect", 80, pane, dialect);
    case "done":
      return capture("result", 200, pane, dialect);
    case "unknown":
      return capture("inspect", 120, pane, dialect);
    case "running":
      return { intent: "wait", after_ms: dialect.refreshMs };
    case "gone":
      return { intent: "cleanup" };
  }
}

export function listItem(pane: Pane, dialect: Dialect): PaneListItem {
  return {
    resource: paneUri(pane, dialect),
    id: pane.id,
    state: publishedState(pane, dialect),
    reason: pane.reason,
    agent: pane.agent.kind,
    cwd: pane.cwd,
    next: next(pane, dialect),
  };
}

export function detailItem(pane: Pane, dialect: Dialect, now: number): PaneDetailItem {
  const { id, sessionId, windowId } = pane;
  const { tmuxArgv } = dialect;
  const state = publishedState(pane, dialect);
  const focus = `switch-client -t ${sessionId} ; select-window -t ${windowId} ; select-pane -t ${id}`;
  return {
    id,
    status: STATUSES[state],
    state,
    reason: pane.reason,
    cwd: pane.cwd,
    agent: pane.agent,
    workspace: { path: pane.cwd, label: pane.workspaceLabel },
    target: {
      driver: "tmux",
      tmux_target: id,
      pane_id: id,
      pane_pid: pane.panePid,
      session_id: sessionId,
      session_name: pane.sessionName,
      window_id: windowId,
      window_name: pane.windowName,
    },
    activity: {
      last_seen_at: pane.lastSeenAt,
      last_changed_at: pane.lastChangedAt,
      inactive_ms: Math.max(0, now - Date.parse(pane.lastChangedAt)),
    },
    context: { excerpt: pane.excerpt, excerpt_redacted: pane.excerptRedacted },
    process: pane.process,
    commands: [
      { intent: "focus", kind: "tmux", argv: [...tmuxArgv, ...focus.split(" ")] },
      capture("inspect", 80, pane, dialect),
      capture("result", 200, pane, dialect),
      {
        intent: "send-input",
        kind: "tmux",
        argv_prefix: [...tmuxArgv, "send-keys", "-t", id],
        submit: ["Enter"],
      },
    ],
  };
}
