import { aRepo } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { normalisePatch } from "./normalise-patch.ts";
import { hunkLines, omittedFiles, parsePatch, patchSections } from "./patch.ts";

function aChange() {
  const repo = aRepo({ "src/a b.txt": "one\ntwo\nthree\n", "日本語.md": "x\n" });
  repo.write({ "src/a b.txt": "one\n2\nthree", "日本語.md": "y\n" });
  return repo;
}

const shape = (patch) =>
  parsePatch(normalisePatch(patch, "It")).map(({ path, hunks }) => [path, hunks.flatMap(hunkLines)]);

test("numbers the lines of each side, and marks one with no line feed", () => {
  expect(shape(aChange().sh("git diff"))[0]).toEqual([
    "src/a b.txt",
    [
      { kind: "context", text: "one", oldLine: 1, newLine: 1 },
      { kind: "removed", text: "two", oldLine: 2 },
      { kind: "removed", text: "three", oldLine: 3 },
      { kind: "added", text: "2", newLine: 2 },
      { kind: "added", text: "three", newLine: 3, unterminated: true },
    ],
  ]);
});

test.each([
  "git diff --color=always",
  "git diff --no-prefix",
  "git -c diff.mnemonicPrefix=true diff",
  "git diff --src-prefix=old/ --dst-prefix=new/",
  "git -c core.quotePath=false diff",
  `git diff | awk '{ print $0 "\\r" }'`,
  "commit; git show",
  "commit; git format-patch -1 --stdout",
])("reads the same change from: %s", (command) => {
  const repo = aChange();
  const plain = shape(repo.sh("git diff"));
  expect(plain.map(([path]) => path)).toEqual(["src/a b.txt", "日本語.md"]);
  expect(shape(repo.sh(command))).toEqual(plain);
});

test("tells renames, modes, binaries, new and deleted files apart", () => {
  const repo = aRepo({ old: "same\n", run: "x\n", gone: "bye\n", image: new Uint8Array([0, 1]) });
  repo.write({ image: new Uint8Array([0, 2]), empty: "" });
  const patch = repo.sh("git mv old moved; chmod +x run; rm gone; git add -A; git diff --cached -M");
  expect(parsePatch(patch)).toMatchObject([
    { path: "empty", status: "added", hunks: [] },
    { path: "gone", status: "deleted" },
    { path: "image", binary: true },
    { path: "moved", oldPath: "old", status: "renamed" },
    { path: "run", oldMode: "100644", newMode: "100755" },
  ]);
});

test("hides no file that diff -r found changed", () => {
  const repo = aRepo();
  for (const [side, byte] of Object.entries({ old: 1, new: 2 })) {
    const image = new Uint8Array([0, byte]);
    repo.write({ [`${side}/a and b`]: image, [`${side}/text`]: `${side}\n`, [`${side}/z`]: image });
  }
  repo.write({ "new/extra": "x\n" });
  const from = (flags) => parsePatch(normalisePatch(repo.sh(`LC_ALL=C diff ${flags} old new || true`), "It"));
  expect(from("-ruN").map(({ path, binary }) => [path, binary])).toEqual([
    ["a and b", true],
    ["extra", false],
    ["text", false],
    ["z", true],
  ]);
  expect(from("-ruN").map(({ status }) => status)).toEqual(["modified", "added", "modified", "modified"]);
  expect(() => from("-ru")).toThrow(/leaves out the files that were added or deleted/);
});

test("takes a line that looks like a header as a line", () => {
  const repo = aRepo({ "notes.md": "-- a/other\nkept\n" });
  repo.write({ "notes.md": "++ b/other\nkept\ndiff --git a/x b/x\n" });
  const [[path, lines], ...others] = shape(repo.sh("git diff"));
  expect([path, others]).toEqual(["notes.md", []]);
  expect(lines.map(({ text }) => text)).toEqual(["-- a/other", "++ b/other", "kept", "diff --git a/x b/x"]);
});

test.each([
  ["just words\n", /is not a patch/],
  ["--- a/x\n+++ b/x\n@@ -1,3 +1,3 @@\n-a\n+b\n", /is a damaged patch/],
  ["diff --cc x\n", /combined diff of a merge/],
])("says why %j cannot be reviewed", (text, cause) => {
  expect(() => normalisePatch(text, "It")).toThrow(cause);
});

test("refuses a series that changes one file twice, but not a file that becomes a link", () => {
  const repo = aRepo({ a: "1\n" });
  const series = repo.sh("echo 2 >a; commit; echo 3 >a; commit; git log -p -2");
  expect(() => normalisePatch(series, "It")).toThrow(/changes a more than once/);
  expect(shape(repo.sh("rm a; ln -s b a; git diff"))).toHaveLength(2);
});

test.each(["1\n", "1\n\n", "1\n\n\n\n"])(
  "drops spaces after a patch of %j, and keeps its blank context",
  (before) => {
    const repo = aRepo({ a: before });
    repo.write({ a: before.replace("1", "2") });
    const patch = repo.sh("git diff");
    for (const end of ["", "   \n", " \n\n \n"]) expect(normalisePatch(patch + end, "It")).toBe(patch);
  },
);

const A_MOVED_SUBMODULE = `git init -q lib; (cd lib; echo 1 >f; commit); git submodule -q add ./lib lib
  echo 1 | tee a z; commit; echo 2 | tee a z lib/f; (cd lib; commit; echo 3 >f)`;

test.each([
  ["git -c diff.submodule=log diff", ["a", "lib", "z"], ["lib"]],
  ["git -c diff.submodule=log diff lib", ["lib"], ["lib"]],
  ["git -c diff.submodule=diff diff", ["a", "lib", "lib/f", "z"], []],
  ["git diff", ["a", "lib", "z"], ["lib"]],
  ["git diff --ignore-submodules=dirty", ["a", "lib", "z"], []],
])("lists a submodule, and says when its changes are missing, in: %s", (command, paths, omitted) => {
  const repo = aRepo();
  repo.sh(A_MOVED_SUBMODULE);
  const patch = normalisePatch(repo.sh(command), "It");
  expect(parsePatch(patch).map(({ path }) => path)).toEqual(paths);
  expect(patchSections(patch).map((section) => section.parsed())).toEqual(parsePatch(patch));
  expect(omittedFiles(patch).map(({ path }) => path)).toEqual(omitted);
});

test.each([
  ["* Unmerged path x", "x"],
  ["Files old/x and new/x differ", "x"],
  ["Symbolic links old/x and new/x differ", "x"],
  ["Common subdirectories: old/x and new/x", "x"],
  ["File old/x is a directory while file new/x is a regular file", "new/x"],
])("names the file of the notice %j as omitted", (notice, path) => {
  const hunk = (name) => `--- a/${name}\n+++ b/${name}\n@@ -1 +1 @@\n-1\n+2\n`;
  const patch = normalisePatch(`${hunk("a")}${notice}\n${hunk("z")}`, "It");
  expect(parsePatch(patch).map((file) => file.path)).toEqual(["a", path, "z"]);
  expect(omittedFiles(patch)).toEqual([{ path, reason: "not-in-patch" }]);
});

test.each([
  "2024-03-01 12:00:00.123456789 +0100",
  "2024-03-01 12:00:00",
  "Fri Mar  1 12:00:00 2024",
  "Fri Mar 01 12:00:00 2024 +0100",
  "(revision 12)",
])("takes the name alone when spaces stand between it and %j", (time) => {
  for (const gap of [" ", "        "]) {
    const patch = `--- old/my file${gap}${time}\n+++ new/my file${gap}${time}\n@@ -1 +1 @@\n-1\n+2\n`;
    expect(shape(patch).map(([path]) => path)).toEqual(["my file"]);
  }
});

test("keeps a date that is part of a file's name", () => {
  const repo = aRepo({ "log 2024-03-01 12:00": "1\n" });
  const patch = repo.sh(`echo 2 >log*; git diff`);
  expect(normalisePatch(patch, "It")).toBe(patch);
});
