import fs from "node:fs";
import { builtInProfiles, commandName } from "@cueloop/agents";
import { REAL_KINDS } from "@cueloop/testkit";
import { expect, test } from "vitest";

const page = fs.readFileSync(new URL("../../docs/reference/agents.md", import.meta.url), "utf8");
const section = /^## The kinds$[^]*?(?=^## )/m.exec(page)?.[0] ?? "";

test("the table of agents has the checked kinds, which are those that the lab runs, and the rest are named", () => {
  const rows = [...section.matchAll(/^\| `([\w-]+)` +\| `(\w+)` .*\| (\w+) +\|$/gm)].map((row) =>
    row.slice(1).join(" "),
  );
  const checked = builtInProfiles.filter(({ unchecked }) => !unchecked);
  expect(rows.toSorted()).toEqual(
    checked
      .map((profile) => `${profile.kind} ${commandName(profile)} ${profile.run ? "yes" : "no"}`)
      .toSorted(),
  );
  expect(checked.map(({ kind }) => kind).toSorted()).toEqual(REAL_KINDS.toSorted());
  expect(builtInProfiles.filter(({ kind }) => !section.includes(`\`${kind}\``))).toEqual([]);
});
