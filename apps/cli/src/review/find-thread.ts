import type { DaemonClient } from "@cueloop/client";
import type { Params } from "@cueloop/protocol";
import { CueloopError, printableLine, type ThreadSummary } from "@cueloop/schema";
import { usageError } from "../command.ts";
import { table } from "../io/table.ts";

const LIST_HINT = "See the reviews with: cueloop session list --view summary";

/** Finds the one Thread that has this name. `what` is the noun that the errors use, such as "plan". */
export async function findThread(
  client: DaemonClient,
  sought: Params<"session.find"> & { name: string },
  { what = "review", hint = LIST_HINT } = {},
): Promise<ThreadSummary> {
  const { name, words = true } = sought;
  if (name.trim() === "") throw usageError(`The name of the ${what} is empty.`, "Give its id or its title.");
  const { threads, total } = await client.call("session.find", sought);
  const [found] = threads;
  if (found && total === 1) return found;
  if (!found) {
    const titled = words ? "none that is waiting has that in its title" : "none has that as its whole title";
    throw new CueloopError("not_found", `No ${what} has the id "${name}", and ${titled}.`, { hint });
  }
  const rows = threads.map(({ id, message, title, workspace }) =>
    [id, message?.outcome ?? "pending", title, workspace.repoRoot].map(printableLine),
  );
  const more = total > threads.length ? `\n  and ${total - threads.length} older ones` : "";
  throw new CueloopError("ambiguous", `More than one ${what} goes by "${name}".`, {
    hint: `Name one by its id, or by the part after the last _:\n${table(rows, "  ")}${more}`,
  });
}
