import fs from "node:fs";
import path from "node:path";
import { CueloopError, errorCode, errorMessage } from "@cueloop/schema";

const ELSEWHERE = "or set CUELOOP_HOME to a folder that you can write to.";

/** Refuses a folder that belongs to another user, who could have put a socket of their own in it. */
export function checkOwnFolder(folder: string): void {
  const owner = fs.statSync(folder).uid;
  if (owner === process.getuid?.()) return;
  throw new CueloopError("bad_home", `${folder} belongs to another user (uid ${owner}).`, {
    hint: `Take it over with chown, ${ELSEWHERE}`,
  });
}

/** Node's own `recursive` never returns where a folder that exists takes no new one, as under /proc. */
function makeFolder(folder: string): void {
  if (!fs.existsSync(path.dirname(folder))) makeFolder(path.dirname(folder));
  try {
    fs.mkdirSync(folder, 0o700);
  } catch (error) {
    if (errorCode(error) !== "EEXIST" || !fs.statSync(folder).isDirectory()) throw error;
  }
}

/** Makes sure that this is a folder of this user's, which they can write to and nobody else can enter. */
export function ensurePrivateFolder(folder: string): void {
  try {
    makeFolder(folder);
    checkOwnFolder(folder);
    fs.accessSync(folder, fs.constants.W_OK);
    fs.chmodSync(folder, 0o700);
  } catch (error) {
    if (error instanceof CueloopError) throw error;
    throw new CueloopError("bad_home", `Cannot write to the folder ${folder}: ${errorMessage(error)}`, {
      hint: `Mend that, ${ELSEWHERE}`,
      cause: error,
    });
  }
}
