import fs from "node:fs";
import { homePaths } from "@cueloop/config";
import { machineOfId } from "@cueloop/schema/internal";
import { command } from "../command.ts";
import { OPENER_FLAGS, openThread } from "../review/opener.ts";
import { asksToReopen, reopenThread } from "../review/reopen.ts";
import { fileOrInput } from "../review/sources.ts";

type DocumentType = "plan" | "reply" | "prototype";

export const plan = documentCommand("plan", "Review a plan");
export const reply = documentCommand("reply", "Review an agent's reply");
export const prototype = documentCommand("prototype", "Review an HTML prototype, as its source");

/** What looks like a path stays one, so that a slip in it is reported as that. */
const isTitle = (name: string) => !/^-?$|\/|\.\w+$/.test(name) && !fs.existsSync(name);

async function isTitleOnMachine(name: string): Promise<boolean> {
  const machine = machineOfId(name);
  if (machine === undefined || fs.existsSync(machine) || !isTitle(name.slice(machine.length + 1)))
    return false;
  const { storedMachineNames } = await import("@cueloop/daemon/internal");
  return storedMachineNames(homePaths().store).includes(machine);
}

function documentCommand(type: DocumentType, summary: string) {
  return command({
    summary,
    args: ["[FILE | - | REVIEW]"],
    details: `With - it reads stdin. With nothing, it opens the latest ${type} that has no verdict.\nOpening the same file again continues the same review.`,
    flags: OPENER_FLAGS,
    examples: [`cueloop ${type} ${type}.${type === "prototype" ? "html" : "md"} --wait`, `cueloop ${type}`],
    async run({ flags, args: [file] }) {
      if (
        file === undefined ||
        asksToReopen(flags, file) ||
        isTitle(file) ||
        (await isTitleOnMachine(file))
      ) {
        const opener = `cueloop ${type} FILE`;
        return reopenThread(flags, file, { what: type, opener, among: { type } });
      }
      return openThread(flags, "Storing", () => fileOrInput(type, file));
    },
  });
}
