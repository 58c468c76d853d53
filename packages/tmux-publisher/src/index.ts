export type { Pane, SendOutcome } from "@cueloop/schema";
export { callerSocketPath } from "@cueloop/tmux";
export type { Explanation } from "@cueloop/agent-terminal";
export type { Change, Transition } from "./publish/change.ts";
export {
  type Observation,
  PublishedState,
  PublishedStateHandle,
  type Resource,
} from "./publish/published-state.ts";
export type { Dialect } from "./publish/replies.ts";
export { Publisher, type PublisherOptions } from "./publisher.ts";
