export { CueloopError } from "@cueloop/schema";
export type { Listing, TmuxClient, TmuxPane } from "./listing.ts";
export type { PasteOutcome, PasteTarget } from "./paste.ts";
export { callerSocketPath, defaultSocketPath } from "./socket-path.ts";
export { Tmux } from "./tmux.ts";
