export type { Listing, TmuxClient, TmuxPane } from "./listing.ts";
export { type PasteOutcome, type PasteTarget, typeable } from "./paste.ts";
export { callerSocketPath, defaultSocketPath } from "./socket-path.ts";
export { Tmux } from "./tmux.ts";
