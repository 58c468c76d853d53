import fs from "node:fs";
import { command } from "../command.ts";
import { print, printJson } from "../io/output.ts";
import { SCRIPT } from "../environment/own-program.ts";
import { VERSION } from "../environment/version.ts";
import { installOf } from "./update/install.ts";

export const update = command({
  summary: "Print how to upgrade this copy",
  details: "It changes nothing, and asks no registry.",
  flags: { json: { help: "print version, file, installedBy and steps" } },
  examples: ["cueloop update"],
  run({ flags }) {
    const file = fs.realpathSync(SCRIPT);
    const { installedBy, where, steps } = installOf(file, fs.existsSync);
    if (flags.json) return printJson({ version: VERSION, file, installedBy, steps });
    print(
      [
        `This is cueloop ${VERSION}, at ${file}`,
        `To upgrade it, run ${where}:`,
        steps.map((step) => `  ${step}`).join("\n"),
        "Then run cueloop doctor, which says if your agents need cueloop setup again.",
        "Do not ask a registry for it by name: the cueloop on npm is an earlier project.",
      ].join("\n\n"),
    );
  },
});
