import fs from "node:fs";
import { CueloopError, errorMessage } from "@cueloop/schema";

/** Writes a file that a person asked for. It holds their code or their screen, so only they may read it. */
export function writePrivateFile(file: string, data: string | Buffer): void {
  try {
    fs.writeFileSync(file, data, { mode: 0o600 });
  } catch (cause) {
    throw new CueloopError("unwritable", `Cannot write ${file}: ${errorMessage(cause)}`, {
      hint: "Give a file in a folder that you can write to.",
      cause,
    });
  }
}
