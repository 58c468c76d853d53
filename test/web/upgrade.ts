import fs from "node:fs";
import path from "node:path";
import { tempDir } from "@cueloop/testkit";
import { aCueloop, BUNDLE } from "../support/cueloop.ts";

/** A copy of the built CLI. `upgrade` replaces its files as an install does, with an app that differs. */
export function anUpgradableCueloop() {
  const folder = path.join(tempDir(), "dist");
  const install = () => fs.cpSync(path.dirname(BUNDLE), folder, { recursive: true });
  install();
  return {
    folder,
    cueloop: aCueloop({ argv: [process.execPath, path.join(folder, "cueloop.cjs")] }),
    upgrade() {
      fs.rmSync(folder, { recursive: true });
      install();
      fs.appendFileSync(path.join(folder, "web/index.html"), "<!-- the next version -->");
    },
  };
}
