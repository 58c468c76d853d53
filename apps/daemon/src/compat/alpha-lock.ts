import path from "node:path";

/** The alpha daemon does not start while this file names a running process. */
export const alphaLockFile = (home: string): string => path.join(home, "cueloop.lock");
