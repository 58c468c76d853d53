/** Fixed words of a review. They stand apart from the schemas, so that a screen can paint before it has built those. */

/** The author of an agent's replies. */
export const AGENT_AUTHOR = "agent";

/** The kind of the Annotation that quotes a review thread for the agent. */
export const PASSED_ON_KIND = "passed-on";

/** How much a finding matters. The gravest comes first. */
export const SEVERITIES = ["high", "medium", "low"] as const;

/** The name of a jj operation starts with `jj`, and that of a git operation has no program. */
export const operationCommand = (name: string) => (name.startsWith("jj ") ? name : `git ${name}`);
