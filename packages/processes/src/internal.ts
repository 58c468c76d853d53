/** For cueloop's own packages. Nothing here is promised: it may change in any release. */
export type { ProcessCommand, ProcessInfo, ProcessTable } from "./process-table.ts";
export { ancestorsOf, familyOf, systemProcessTable } from "./system.ts";
