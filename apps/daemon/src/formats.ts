/** Each kind of record that the daemon stores, by its folder, with the format that it is written in. */
export const RECORD_FORMATS = {
  threads: 2,
  imports: 1,
  "pane-sends": 1,
  panes: 1,
  surfaces: 1,
  writes: 1,
  "write-requests": 1,
  notes: 1,
  "agent-names": 1,
  dismissals: 1,
  checks: 1,
  "allowed-checks": 1,
  machines: 1,
  "machine-drafts": 1,
  web: 1,
};
/** The fields of a Thread's record that name a blob. */
export const BLOB_KEYS = ["contentId", "filesId", "bodyId", "partsId", "workingCopyId", "bulkId"];
/** The format of the catalog, in `derived/`. A lost or damaged catalog is built again, so it is not reported. */
export const CATALOG_FORMAT = 1;
export const CHANGE_LOG_FORMAT = 1;
/** The format of the entries of a work tree's timeline, in `snapshots/`. */
export const TIMELINE_FORMAT = 1;
