/** What sets a built-in kind apart when cueloop binds it and sends it feedback. Settings cannot change these. */

interface AgentTraits {
  /** Matches the command line of a server that runs the turns of every terminal, and belongs to none of them. */
  sharedServer?: { program: RegExp; argument: string };
  /** The Profile's `session_env` is enough to bind the agent, whose sandbox can hide its process from its tools. */
  boundByVariable?: true;
  /** The agent's own program takes Messages, so the route needs the caller's PATH and no socket. */
  takesMessagesByCommand?: true;
  /** The agent tells its model that text from its socket comes from another session, so typing is preferred. */
  socketSpeaksAsOtherSession?: true;
  /** The agent's hooks miss a turn that fails, so its transcript is the better source of its state. */
  stateFromTranscript?: true;
  /** The agent runs commands in a sandbox, from which they may not reach the daemon. */
  sandboxesShell?: true;
}

const TRAITS = new Map<string, AgentTraits>([
  ["claude-code", { socketSpeaksAsOtherSession: true }],
  [
    "codex",
    {
      sharedServer: { program: /codex[^/]*$/, argument: "app-server" },
      boundByVariable: true,
      takesMessagesByCommand: true,
      stateFromTranscript: true,
      sandboxesShell: true,
    },
  ],
]);

export const traitsOf = (kind: string): AgentTraits => TRAITS.get(kind) ?? {};
