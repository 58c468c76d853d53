/** The releases that `scripts/freeze-release.mjs` has kept. Their files are never changed. */
import fs from "node:fs";
import { fileURLToPath } from "node:url";

const FIXTURES = fileURLToPath(new URL("../fixtures", import.meta.url));

export const RELEASES = await Promise.all(
  fs
    .readdirSync(FIXTURES)
    .filter((name) => name.startsWith("release-"))
    .map(async (name) => ({
      name,
      /** The release's own `@cueloop/client`, with its table of methods and its error codes. */
      library: await import(`${FIXTURES}/${name}/client.mjs`),
    })),
);
