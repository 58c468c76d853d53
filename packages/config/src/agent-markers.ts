/** Tells from a command's variables which agents it runs under. */
type Env = Readonly<Record<string, string | undefined>>;

export interface MarkedAgent {
  kind: string;
  sessionId?: string;
  /** The variable that gave it away. */
  marker: string;
}

/**
 * What each agent sets for its tools and for nothing else. A Profile's `tool_env` is wider: it also has what an
 * editor sets in the person's own terminal.
 */
const AGENT_MARKERS = [
  { kind: "claude-code", marker: "CLAUDECODE", session: "CLAUDE_CODE_SESSION_ID" },
  { kind: "codex", marker: "CODEX_THREAD_ID", session: "CODEX_THREAD_ID" },
  { kind: "gemini-cli", marker: "GEMINI_CLI" },
  { kind: "opencode", marker: "OPENCODE" },
  { kind: "pi", marker: "PI_SESSION_ID", session: "PI_SESSION_ID" },
];

export function markedAgents(env: Env): MarkedAgent[] {
  return AGENT_MARKERS.filter(({ marker }) => env[marker]).map(({ kind, marker, session }) => ({
    kind,
    marker,
    sessionId: (session && env[session]) || undefined,
  }));
}
