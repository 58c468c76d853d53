/** Reads a jj workspace at a moment when jj is not changing it. */
import { setTimeout as sleep } from "node:timers/promises";
import { CueloopError, errorCode, printableLine } from "@cueloop/schema";
import type { RunOptions } from "../run/environment.ts";
import type { JjView } from "./run-jj.ts";
import { checkedOutOperation, findJjWorkspace, latestOperation, waitForJj } from "./workspace.ts";

const MAX_ATTEMPTS = 3;
/** jj stores an operation before it writes the files, so a working copy is stale for a moment during each command. */
const STALE_RETRY_MS = 100;

/** Runs `read` at the latest operation, and again if jj has written the working copy meanwhile. */
export async function withJjView<T>(
  cwd: string,
  { env, signal }: RunOptions,
  read: (view: JjView) => Promise<T>,
): Promise<T> {
  const workspace = findJjWorkspace(cwd, env);
  if (!workspace) {
    throw new CueloopError("not_a_repository", `${printableLine(cwd)} is not in a jj workspace.`, {
      hint: "A revset needs one. In a git repository, name the revision without -r.",
    });
  }
  for (let attempt = 1; ; attempt++) {
    await waitForJj(workspace, signal);
    const checkedOut = checkedOutOperation(workspace);
    try {
      const result = await read({ workspace, operation: latestOperation(workspace), env, signal });
      await waitForJj(workspace, signal);
      if (attempt === MAX_ATTEMPTS || checkedOutOperation(workspace) === checkedOut) return result;
    } catch (error) {
      if (attempt === MAX_ATTEMPTS || errorCode(error) !== "jj_stale") throw error;
      await sleep(STALE_RETRY_MS);
    }
  }
}
