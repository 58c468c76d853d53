import { printableLine } from "@cueloop/schema";
import { command, usageError } from "../../command.ts";
import { withDaemon } from "../../connect.ts";
import { print, printJson, say } from "../../io/output.ts";
import { table } from "../../io/table.ts";
import { writePrivateFile } from "../../io/write-file.ts";
import { paneOf, SERVER_FLAGS } from "./target.ts";

export const explain = command({
  summary: "Say which evidence and which rule gave a pane its state",
  args: ["PANE | -"],
  details:
    "With - it needs no tmux or daemon: it reads one {title, command, argv, screen, cols, rows} a line\n" +
    "from stdin, or a file that --save wrote, and prints one verdict a line.",
  flags: {
    json: { help: "print agent, state, reason and rule" },
    save: { value: "FILE", help: "write the screen and its evidence, for a bug report" },
    ...SERVER_FLAGS,
  },
  examples: ["cueloop panes explain 12 --save wrong.json", "cueloop panes explain - --json < wrong.json"],
  async run({ flags, args: [id] }) {
    if (id === "-") {
      if (flags.save !== undefined)
        throw usageError("--save is for a live pane.", "Give its id in place of -.");
      return (await import("./explain-recordings.ts")).explainRecordings(flags.json ?? false);
    }
    const target = paneOf(flags, id);
    const { recording, ...why } = await withDaemon((client) => client.call("pane.explain", target));
    if (flags.save !== undefined) save(flags.save, { ...recording, reason: why.reason });
    const { agent, title, command: name, argv } = recording;
    if (flags.json) return printJson({ agent, ...why, reason: why.reason ?? null });
    const stateOf = (verdict: { state: string; reason?: string }) =>
      verdict.reason ? `${verdict.state} (${verdict.reason})` : verdict.state;
    const rows = [
      ["agent", agent ? `${agent}, known by its ${why.recognisedBy}` : "none"],
      ["state", stateOf(why)],
      ["rule", why.rule],
      ["prompt", why.composer.type],
      ["own signal", why.signal ? stateOf(why.signal) : "none"],
      ["process", argv.join(" ") || name],
      ["title", title],
    ];
    print(table(rows.map((row) => row.map(printableLine))));
  },
});

function save(file: string, recording: object): void {
  writePrivateFile(file, `${JSON.stringify(recording)}\n`);
  say(`Saved ${file}. It holds the whole screen, so read it before you share it.`);
}
