export { HandleStore } from "./handle-store.ts";
export { execLine } from "./exec-line.ts";
export { type Handles, showOnce } from "./show-once.ts";
