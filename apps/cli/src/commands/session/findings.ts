/** The verbs that list a critic's findings, and accept or dismiss one. */
import { critiqueStatus } from "@cueloop/view-model/internal";
import { command } from "../../command.ts";
import { printJson, warn } from "../../io/output.ts";
import { threadIdOf } from "../../review/thread-name.ts";
import { CHANGE_FLAGS, connectAs, printCall, ROLE_FLAGS } from "./call.ts";

export const findings = command({
  summary: "List what critics have found in a review",
  args: ["REVIEW"],
  details:
    "Each has id, path, line, severity, body and status: proposed, accepted or dismissed.\n" +
    "If the latest critique is running, has failed or did not read all of the current text, stderr says so.",
  flags: ROLE_FLAGS,
  examples: ["cueloop session findings $id"],
  run: ({ flags, args: [name = ""] }) =>
    connectAs(flags, async (client) => {
      const { critique, findings: found } = await client.call("session.findings", {
        id: await threadIdOf(client, name),
      });
      printJson(found);
      const status = critique && critiqueStatus({ critique, revision: critique.revision });
      if (!status) warn("This review has had no critique.", "Ask for one with: cueloop critique REVIEW");
      else if (critique.state !== "done" || critique.isOutdated || critique.leftOut)
        warn(status.text, status.details.join("\n"));
    }),
});

export const accept = command({
  summary: "Make a finding your own comment, which your next verdict carries",
  args: ["REVIEW", "FINDING"],
  flags: { body: { value: "TEXT", help: "your words, in place of the critic's" }, ...CHANGE_FLAGS },
  examples: ["cueloop session accept $id f1"],
  run: ({ flags, args: [id = "", findingId = ""] }) =>
    printCall(flags, "session.acceptFinding", { id, findingId, body: flags.body }),
});

export const dismiss = command({
  summary: "Dismiss a finding, so that later critiques do not bring it back",
  args: ["REVIEW", "FINDING"],
  flags: { undo: { help: "propose it again" }, ...CHANGE_FLAGS },
  examples: ["cueloop session dismiss $id f2"],
  run: ({ flags, args: [id = "", findingId = ""] }) =>
    printCall(flags, "session.dismissFinding", { id, findingId, dismissed: !flags.undo }),
});
