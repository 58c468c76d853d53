import fs from "node:fs";
import manifest from "../package.json" with { type: "json" };

export const VERSION = manifest.version;

const { ino, ctimeMs } = fs.statSync(`${__dirname}/main.cjs`);
/** Names this installed copy of the bundle. Every install and every build writes that file anew. */
export const BUILD = `${ino}-${ctimeMs}`;
