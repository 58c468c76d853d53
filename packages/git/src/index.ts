export { captureDiff, type CapturedDiff } from "./capture-diff.ts";
export { locateDiff } from "./locate-diff.ts";
export { readWorkspace } from "./workspace.ts";
export { decode as decodeBytes } from "./decode.ts";
