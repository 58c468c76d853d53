/** Follows the steps of CONTRIBUTING.md in a copy of the sources, and checks that the result compiles. */
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The library that the example of a host imports. */
const ROBOT_FARM = `declare module "robot-farm" {
  export interface Robot { serial: string; name: string; cwd: string; isBusy: boolean; jobsDone: number }
  export class RobotFarm { robots: Robot[]; on(event: "change", listener: () => void): void }
}`;

function examplesUnder(heading: string): string[] {
  const page = fs.readFileSync(path.join(ROOT, "CONTRIBUTING.md"), "utf8");
  const section = page.split(/^## /m).find((each) => each.startsWith(`${heading}\n`));
  return [...section.matchAll(/```ts\n([^]*?)```/g)].map(([, code]) => code);
}

/** The links between the packages are relative, so in the copy they lead to the copied packages. */
function aCopy() {
  const dir = tempDir();
  const filter = (file: string) => !["dist", "fixtures"].includes(path.basename(file));
  for (const name of ["apps", "packages", "scripts", "package.json", "tsconfig.json", "tsconfig.base.json"])
    fs.cpSync(path.join(ROOT, name), path.join(dir, name), {
      recursive: true,
      verbatimSymlinks: true,
      filter,
    });
  fs.symlinkSync(path.join(ROOT, "node_modules"), path.join(dir, "node_modules"));
  const write = (file: string, text: string) => fs.writeFileSync(path.join(dir, file), text);
  return {
    write,
    /** Puts a row above the row that starts with `next`. */
    addRow(file: string, next: string, row: string, imports = "") {
      const text = fs.readFileSync(path.join(dir, file), "utf8");
      expect(text).toContain(next);
      write(file, imports + text.replace(next, row + next));
    },
    typeErrors: () =>
      spawnSync(`${ROOT}/node_modules/.bin/tsc`, ["-p", "."], { cwd: dir, encoding: "utf8" }).stdout,
  };
}

test("the examples of a host and of a kind of Source need no other change", () => {
  const { write, addRow, typeErrors } = aCopy();

  const [host, hostRow] = examplesUnder("Add a host");
  write("apps/daemon/src/robot-farm.d.ts", ROBOT_FARM);
  write("apps/daemon/src/agents/hosts/robot.ts", host);
  addRow(
    "apps/daemon/src/agents/hosts/index.ts",
    "process: (",
    hostRow,
    'import { robotHost } from "./robot.ts";\n',
  );

  const [shape, kind, kindRow] = examplesUnder("Add a kind of Source");
  addRow("packages/schema/src/source.ts", 'row("git"', shape);
  write("apps/daemon/src/sources/kinds/stash.ts", kind);
  expect(typeErrors()).toMatch(/^apps\/daemon\/src\/sources\/table.ts.*'stash'/m);
  addRow(
    "apps/daemon/src/sources/table.ts",
    "file: fileSource",
    kindRow,
    'import { stashSource } from "./kinds/stash.ts";\n',
  );
  expect(typeErrors()).toBe("");
});
