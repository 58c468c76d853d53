/**
 * The catalogue of the codes that cueloop's own errors have. In this repository, a code that is missing here fails the
 * type check, whether it is thrown or compared with.
 */
export type ErrorCode =
  // The daemon's replies. docs/reference/methods.md says what each means
  | "bad_json"
  | "conflict"
  | "forbidden"
  | "internal"
  | "invalid_params"
  | "invalid_state"
  | "not_found"
  | "resolved"
  | "stopping"
  | "too_large"
  | "unknown_method"
  // Turns
  | "agent_not_found"
  | "bad_cwd"
  | "bad_prompt"
  | "busy"
  | "conversation_exists"
  | "pool_full"
  | "pty_unavailable"
  | "refused_flag"
  | "unknown_agent"
  | "unknown_conversation"
  | "unsupported"
  // tmux
  | "no_tmux_client"
  | "no_tmux_server"
  | "pane_not_found"
  | "socket_in_use"
  | "socket_unavailable"
  | "tmux_failed"
  | "tmux_missing"
  | "tmux_timeout"
  // Starting, reaching and stopping the daemon
  | "already_running"
  | "bad_home"
  | "bad_reply"
  | "cannot_stop"
  | "closed"
  | "disconnected"
  | "invalid_owner_token"
  | "not_running"
  | "start_failed"
  | "unreachable"
  | "unresponsive"
  | "version_mismatch"
  // Other machines
  | "copy_failed"
  | "machine_unreachable"
  // The store
  | "cannot_lock"
  | "damaged"
  | "disk_failed"
  | "locked"
  | "newer_format"
  // Capturing a Source
  | "cancelled"
  | "capture_timed_out"
  | "no_source"
  | "source_gone"
  // git, jj and GitHub
  | "gh_failed"
  | "gh_missing"
  | "git_failed"
  | "git_missing"
  | "jj_failed"
  | "jj_missing"
  | "jj_stale"
  | "no_merge_base"
  | "not_a_repository"
  | "unknown_revision"
  | "unsafe_repository"
  // What a person hands in
  | "ambiguous"
  | "bad_blob"
  | "bad_duration"
  | "bad_patch"
  | "bad_settings"
  | "not_text"
  | "nothing_to_review"
  | "unreadable"
  | "unwritable"
  | "usage"
  // The screens
  | "draft_unsaved"
  | "edit_unsaved"
  | "editor_failed"
  | "no_terminal"
  | "not_attached"
  | "refused"
  | "stale"
  | "unconfirmed"
  | "upgraded"
  // Terminals that a review opens in
  | "agent_blocked"
  | "agent_not_ready"
  | "herdr_no_answer"
  | "herdr_unreachable"
  | "no_herdr_server"
  | "surface_failed"
  | "surface_unavailable";

/** This is empty for other programs, which may use any code. `scripts/own-error-codes.d.ts` fills it for ours. */
export interface ErrorCodeRules {}

/** The codes of the system, such as `ENOENT`, and those of Node. */
type SystemErrorCode = `E${string}` | "ABORT_ERR" | "MODULE_NOT_FOUND";

export type AllowedErrorCode = ErrorCodeRules extends { catalogueOnly: true }
  ? ErrorCode | SystemErrorCode
  : string;
