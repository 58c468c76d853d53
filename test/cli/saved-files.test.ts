import { aRepo } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";

const windows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
const SAVED = {
  "as Notepad does": (text) => Buffer.from(windows(text)),
  "as PowerShell does": (text) => Buffer.from(windows(text), "utf16le"),
  "as big-endian UTF-16, with no last line end": (text) =>
    Buffer.from(`\ufeff${text.trimEnd()}`, "utf16le").swap16(),
  "with CR line ends and blank lines after": (text) => Buffer.from(`${text}\n\n`.replaceAll("\n", "\r")),
};
const PATCH = "diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -1,2 +1,2 @@\n one\n-two\n+café\n";

test.each(Object.entries(SAVED))(
  "a plan, a patch, notes and settings are read when saved %s",
  async (_, save) => {
    const cueloop = aCueloop({ env: { CUELOOP_CONFIG: "config.toml" } });
    const repo = aRepo();
    repo.write({
      "plan.md": save("# Café\n\n- Drop it\n"),
      patch: save(PATCH),
      notes: save('[\n{"path": "f", "body": "Café"}\n]\n'),
      "config.toml": save('[ui]\neditor = "café"\n'),
    });
    const json = (words) => cueloop.json(words.split(" "), { cwd: repo.dir });
    const client = await cueloop.connect();
    const commentOn = async (id, path, line) => {
      const annotation = { id: "a", body: "Why?", location: { path, side: "new", line } };
      return (await client.call("session.comment", { id, annotation })).annotations;
    };

    const plan = await json("session create --type plan --content-file plan.md");
    expect(plan.artifact.meta.title).toBe("Café");
    expect(await commentOn(plan.id, "plan.md", 3)).toMatchObject([{ anchor: { quote: "- Drop it" } }]);
    const diff = await json("session create --type diff --content-file patch --notes-file notes");
    expect(await commentOn(diff.id, "f", 2)).toMatchObject([{ body: "Café" }, { anchor: { quote: "café" } }]);
    expect((await json("config --json")).settings.ui.editor).toBe("café");
  },
);

test.each([
  ["plan", Buffer.from("# Café\n", "latin1"), /not UTF-8 text.\nSave it as UTF-8/],
  ["diff", Buffer.from(PATCH, "utf16le"), /not UTF-8 text/],
  ["diff", PATCH.replaceAll("\n", "   \n"), /spaces added to its lines/],
])("a %s that could only be misread is refused, with the cause (%#)", async (command, input, cause) => {
  expect(await aCueloop().run([command, "-"], { input })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(cause),
  });
});
