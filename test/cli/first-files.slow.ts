import fs from "node:fs";
import { aRepo, aTmuxServer, tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";

const lines = (word: string) =>
  Array.from({ length: 400 }, (_, n) => `${word} ${n} of a long file\n`).join("");

/** Git can write the first two files of this diff at once, and the last only after `release`. */
function aHeldDiff() {
  const repo = aRepo({ "a.txt": lines("old"), "b.txt": lines("old"), "z.held": "old\n" });
  const gate = `${tempDir()}/gate`;
  repo.sh(`echo '*.held filter=held' >.git/info/attributes
    git config filter.held.clean 'while [ ! -e ${gate} ]; do sleep 0.05; done; cat'`);
  repo.write({ "a.txt": lines("first"), "b.txt": lines("second"), "z.held": "the last file\n" });
  const cueloop = aCueloop();
  // A file that is named is waited for, however slow its filter is.
  const script = '"$@" diff -- a.txt b.txt z.held; echo "ended with $?"; cat';
  const pane = aTmuxServer(cueloop.env).open(["sh", "-c", script, "sh", ...cueloop.argv], { cwd: repo.dir });
  const threads = () => cueloop.json(["session", "list"]);
  return { pane, threads, release: () => fs.writeFileSync(gate, "") };
}

test("the first file is painted while the last is still being read, and keys that were typed then count", async () => {
  const { pane, threads, release } = aHeldDiff();
  await pane.shows("old 0 of a long file");
  await pane.shows("Reading the other files");
  expect(await threads()).toEqual([]);
  pane.type("cWhy?\r");
  release();
  await expect
    .poll(threads)
    .toMatchObject([{ annotations: [{ body: "Why?", location: { path: "a.txt" } }] }]);
  await pane.shows("file 1 of 3");
});

test("Ctrl-C on the first files gives the terminal back, and stores nothing", async () => {
  const { pane, threads, release } = aHeldDiff();
  await pane.shows("old 0 of a long file");
  pane.press("C-c");
  await pane.shows("ended with 130");
  release();
  expect(pane.format("#{alternate_on}")).toBe("0");
  expect(await threads()).toEqual([]);
});
