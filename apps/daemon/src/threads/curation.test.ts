import fs from "node:fs";
import { parsePatch, rejectionAt, toggleRejection } from "@cueloop/review";
import { aRepo, tempDir } from "@cueloop/testkit";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { DaemonCore } from "../core.ts";

function aCore() {
  const core = new DaemonCore({ home: tempDir() });
  onTestFinished(() => core.close());
  return core;
}

/** A file is a row of steps: lines that stay, then lines that go and lines that come. No two lines are equal. */
const aFile = fc.record({
  steps: fc.array(
    fc.record({
      kept: fc.integer({ min: 1, max: 9 }),
      removed: fc.nat(2),
      added: fc.nat(2),
      rejected: fc.boolean(),
    }),
    { minLength: 1, maxLength: 6 },
  ),
  lineEnd: fc.constantFrom("\n", "\r\n"),
  unterminated: fc.boolean(),
});

function textOf(name, { steps, lineEnd, unterminated }, isTaken, start = 0) {
  const lines = (word, step, count) =>
    Array.from({ length: count }, (_, n) => `${name} ${word} ${step}.${n}${lineEnd}`);
  const text = [
    ...lines("start", 0, start),
    ...steps.flatMap((step, index) => [
      ...lines("kept", index, step.kept),
      ...(isTaken(step) ? lines("added", index, step.added) : lines("removed", index, step.removed)),
    ]),
  ].join("");
  const { added, removed } = steps.at(-1);
  return unterminated && added > 0 && removed > 0 ? text.slice(0, -lineEnd.length) : text;
}

function rejectionsOf(patchFile, { steps }, start) {
  let [oldLine, newLine, rejections] = [start + 1, start + 1, []];
  for (const { kept, removed, added, rejected } of steps) {
    [oldLine, newLine] = [oldLine + kept, newLine + kept];
    if (rejected && added + removed > 0) {
      rejections = toggleRejection(
        rejections,
        patchFile,
        rejectionAt(patchFile, added > 0 ? { newLine } : { oldLine }),
      );
    }
    [oldLine, newLine] = [oldLine + removed, newLine + added];
  }
  return rejections;
}

test("any rejections leave a patch that git applies, with renames, modes and binaries, and the intended result", async () => {
  const core = aCore();
  const repo = aRepo();
  /** The name before and after, and the unchanged lines at its start, by which git knows a rename. */
  const NAMES = [
    ["plain", "plain", 0],
    ["old é", 'new "é"', 40],
    ["tool", "tool", 0],
  ];
  const property = fc.asyncProperty(
    fc.tuple(aFile, aFile, aFile),
    fc.subarray(["logo", "fresh", "swap", "link"]),
    fc.constantFrom("files", "patch"),
    async (files, whole, basis) => {
      const texts = (side, isTaken) =>
        Object.fromEntries(
          NAMES.map((names, at) => [names[side], textOf(names[0], files[at], isTaken, names[2])]),
        );
      repo.sh("rm -rf ./*");
      repo.write({ ...texts(0, () => false), logo: "a\0b", swap: "a file\n", link: "no link\n" });
      repo.sh("commit; rm -r ./*; ln -s plain link");
      repo.write({ ...texts(1, () => true), logo: "a\0c", fresh: "new\n", "swap/inside": "in a folder\n" });
      fs.chmodSync(`${repo.dir}/tool`, 0o755);

      const { patch, files: contents } = await core.call("repo.diff", { cwd: repo.dir });
      const { id } = await core.call("session.create", {
        workspace: { repoRoot: repo.dir, branch: "main" },
        artifact: { type: "diff", content: patch, files: contents, meta: { snapshot: true } },
      });
      const parsed = parsePatch(patch);
      const rejections = [
        ...NAMES.flatMap(([, path, start], at) =>
          rejectionsOf(
            parsed.find((file) => file.path === path),
            files[at],
            start,
          ),
        ),
        ...whole.map((path) => ({ path, hunkIndex: 0 })),
      ];
      const { workingCopy = patch } = await core.call("session.curate", { id, rejections, basis });

      // A clone has no object of the work tree's, so the patch must carry all that it needs.
      const clone = tempDir();
      fs.writeFileSync(`${clone}/left.patch`, workingCopy);
      repo.sh(
        `git clone -q . ${clone}/tree; cd ${clone}/tree; git apply --check ../left.patch; git apply ../left.patch`,
      );
      const read = (name) =>
        fs.existsSync(`${clone}/tree/${name}`) && fs.readFileSync(`${clone}/tree/${name}`, "utf8");
      const intended = texts(1, (step) => !step.rejected);
      const expected = {
        ...intended,
        "old é": false,
        logo: whole.includes("logo") ? "a\0b" : "a\0c",
        fresh: !whole.includes("fresh") && "new\n",
        "swap/inside": !whole.includes("swap") && "in a folder\n",
        link: whole.includes("link") ? "no link\n" : intended.plain,
      };
      expect(Object.fromEntries(Object.keys(expected).map((name) => [name, read(name)]))).toEqual(expected);
      expect(fs.statSync(`${clone}/tree/tool`).mode & 0o100).toBe(0o100);
    },
  );
  await fc.assert(property, {
    seed: 6,
    numRuns: 20,
    endOnFailure: true,
  });
}, 600_000);

const LINES = Array.from({ length: 30 }, (_, index) => `line ${index + 1}\n`);

async function aWorkbench() {
  const core = aCore();
  const repo = aRepo({ f: LINES.join("") });
  const edit = (...at) =>
    repo.write({ f: LINES.map((line, index) => (at.includes(index + 1) ? `new ${line}` : line)).join("") });
  edit(15, 28);
  const { id } = await core.call("session.workbench", { cwd: repo.dir });
  return { core, id, edit };
}

test("a rejection stays on its change through a refresh, goes with it, and reaches the agent", async () => {
  const { core, id, edit } = await aWorkbench();
  await core.call("session.curate", {
    id,
    rejections: [
      { path: "f", hunkIndex: 0 },
      { path: "f", hunkIndex: 1 },
    ],
  });
  edit(2, 15);
  await core.call("session.refreshDiff", { id });
  const { curation, workingCopy, message } = await core.call("session.sendMessage", {
    id,
    outcome: "changes_requested",
  });
  expect(curation).toEqual([{ path: "f", hunkIndex: 1 }]);
  expect(workingCopy.match(/^\+new.*/gm)).toEqual(["+new line 2"]);
  expect(message.body).toMatch(/- f:15 \(new side\)\n\n```diff\n-line 15\n\+new line 15\n```[^]*diff --git/);
  expect(message.body).toContain(`\`\`\`diff\n${workingCopy}\`\`\``);
  expect(await core.call("session.submitRevision", { id, content: workingCopy })).not.toHaveProperty(
    "curation",
  );
});

test.each([
  [{ path: "f", hunkIndex: 2 }, "f has no hunk 2."],
  [{ path: "f", hunkIndex: 0, changeIndex: 1 }, "Hunk 0 of f has no change 1."],
  [{ path: "g", hunkIndex: 0 }, "g is not in this diff."],
])("the rejection %j is refused, and the Thread is as it was", async (rejection, message) => {
  const { core, id } = await aWorkbench();
  const before = await core.call("session.curate", { id, rejections: [{ path: "f", hunkIndex: 0 }] });
  await expect(core.call("session.curate", { id, rejections: [rejection] })).rejects.toMatchObject({
    code: "invalid_params",
    message,
  });
  expect(await core.call("session.get", { id })).toEqual(before);
});
