export { CueloopError } from "@cueloop/schema";
export type { Blobs } from "./blobs.ts";
export { type Disk, realDisk } from "./disk.ts";
export type { Shape } from "./envelope.ts";
export type { Journal } from "./journal.ts";
export type { Records } from "./records.ts";
export { openStore, type Store } from "./store.ts";
