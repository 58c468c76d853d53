import { CueloopError } from "@cueloop/schema";

/**
 * `code` is the daemon's, or one that the client raises itself: `not_running`, `unreachable`,
 * `unresponsive`, `disconnected`, `closed`, `start_failed`, `version_mismatch`, `invalid_owner_token`, `bad_reply`.
 */
export class DaemonClientError extends CueloopError {
  override name = "DaemonClientError";
}

export const STUCK_HINT = "If it is stuck, run: cueloop daemon restart. Nothing that it confirmed is lost.";

/** An agent reads this, so it says what an agent can do. */
export const SANDBOX_HINT =
  "Use cueloop's MCP tools, such as open_review and wait_for_verdict, or run the command again with the user's " +
  "approval to leave the sandbox.";
