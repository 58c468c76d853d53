/** The closed sets that flags choose from. They stand apart from their schemas so that a command need not load those. */

export const ARTIFACT_TYPES = ["plan", "diff", "prototype", "reply"] as const;
export const THREAD_STATUSES = ["pending", "resolved"] as const;
export const OUTCOMES = ["approved", "changes_requested"] as const;
export const SIDES = ["old", "new"] as const;
/** In order of urgency. */
export const AGENT_STATES = ["needs-input", "done", "unknown", "running", "gone"] as const;

/** The author of an agent's replies. */
export const AGENT_AUTHOR = "agent";
