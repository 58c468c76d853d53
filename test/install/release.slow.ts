/** Makes a release in a copy of the workspace. */
import fs from "node:fs";
import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";
import { aCopyOfTheWorkspace, ROOT, run } from "./outside.ts";

/** It borrows the checkout's tools, and has no changeset of its own. */
async function aWorkspace() {
  const { dir } = await aCopyOfTheWorkspace((name) => !/^\.changeset\/.*\.md$/.test(name));
  for (const folder of [
    "node_modules",
    "apps/cli/node_modules",
    "apps/daemon/node_modules",
    "apps/web/node_modules",
    "apps/web/dist",
  ])
    fs.symlinkSync(`${ROOT}/${folder}`, `${dir}/${folder}`);
  const read = (file) => fs.readFileSync(`${dir}/${file}`, "utf8");
  return {
    dir,
    read,
    versionOf: (folder) => JSON.parse(read(`${folder}/package.json`)).version,
    addChangeset: (head, summary) =>
      fs.writeFileSync(`${dir}/.changeset/change.md`, `---\n${head}\n---\n\n${summary}\n`),
    script: (name, ...args) => run("node", [`scripts/${name}.mjs`, ...args], dir),
  };
}

const nextPatch = (version) => version.replace(/\d+$/, (patch) => String(Number(patch) + 1));

test("a change to a library that the CLI bundles is a new version of the CLI", async () => {
  const { dir, read, versionOf, addChangeset, script } = await aWorkspace();
  const [cli, driver, store] = ["apps/cli", "packages/driver", "packages/store"].map(versionOf);
  // The CLI has this one only through the driver.
  addChangeset('"@cueloop/completion-detector": minor', "A Turn ends sooner.");
  await expect(script("release-notes", `v${cli}`)).rejects.toThrow("npm run bump");

  await script("bump");
  const next = nextPatch(cli);
  expect(["apps/cli", "packages/driver", "packages/store"].map(versionOf)).toEqual([
    next,
    nextPatch(driver),
    store,
  ]);
  expect(read("packages/completion-detector/CHANGELOG.md")).toContain("A Turn ends sooner.");
  expect(await script("release-notes", `v${next}`)).toMatch(
    /^### Patch Changes\n\n- .*A Turn ends sooner\.\n$/,
  );
  await expect(script("release-notes", `v${cli}`)).rejects.toThrow(`must be v${next}`);

  await run("node", ["build.mjs"], `${dir}/apps/cli`);
  const built = aCueloop({ argv: [process.execPath, `${dir}/apps/cli/dist/cueloop.cjs`] });
  expect(await built.text(["--version"])).toContain(next);
});

test("a changeset that names the CLI keeps its own kind of bump", async () => {
  const { versionOf, addChangeset, script } = await aWorkspace();
  const major = parseInt(versionOf("apps/cli"));
  addChangeset('"@cueloop/store": patch\n"cueloop": major', "The store has a new layout.");
  await script("bump");
  expect(versionOf("apps/cli")).toBe(`${major + 1}.0.0`);
});
