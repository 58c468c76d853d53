export { HandleStore } from "./handle-store.ts";
export { shellLine } from "./shell-line.ts";
export { type Handles, showOnce } from "./show-once.ts";
