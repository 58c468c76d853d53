/** Projects outside the checkout, each of which installs only what its one program imports. */
import fs from "node:fs";
import path from "node:path";
import { ROOT, run } from "./outside.ts";

const readJson = (file: string) => JSON.parse(fs.readFileSync(file, "utf8"));

/** Every package that is released, by its name without the scope, with the examples of its README. */
export const PACKAGES = new Map(
  ["packages", "apps"]
    .flatMap((group) => fs.readdirSync(`${ROOT}/${group}`).map((name) => `${ROOT}/${group}/${name}`))
    .filter((dir) => fs.existsSync(`${dir}/package.json`) && !readJson(`${dir}/package.json`).private)
    .map((dir) => {
      const readme = fs.readFileSync(`${dir}/README.md`, "utf8");
      const examples = [...readme.matchAll(/^```\w*\n([^]*?)^```/gm)].map(([, code]) => code);
      return [path.basename(dir), { version: readJson(`${dir}/package.json`).version, readme, examples }];
    }),
);

export const importsOf = (code: string): string[] => [
  ...new Set([...code.matchAll(/from "(?!node:)((?:@[^/"]+\/)?[^/"]+)/g)].map(([, name]) => name)),
];

/** Nothing is hoisted, so a project can import only what it names. Nothing answers for `@cueloop/`. */
const NPM_INSTALL = [
  "install",
  "--install-strategy=nested",
  "--@cueloop:registry=file:///nowhere",
  "--ignore-scripts",
  "--prefer-offline",
  "--no-audit",
  "--no-fund",
];
/** With the libraries' declarations checked too, so that one that is missing is no silent `any`. */
const TSC = "--strict --skipLibCheck false --module nodenext --target es2023 --lib es2023 --types node".split(
  " ",
);

export async function packAll() {
  const dir = fs.realpathSync(fs.mkdtempSync("/tmp/cueloop-test-"));
  fs.writeFileSync(`${dir}/cueloop-0.0.1.tgz`, "as an earlier version would have left it");
  await run("node", ["scripts/pack.mjs", dir], ROOT);
  const tarballOf = (name: string) => {
    const { version } = PACKAGES.get(name);
    return name === "cli"
      ? `${dir}/cueloop-${version}.tgz`
      : `${dir}/tarballs/cueloop-${name}-${version}.tgz`;
  };
  // The projects lie below this folder, and share its types of Node and its `cueloop` command.
  const types = `@types/node@${readJson(`${ROOT}/node_modules/@types/node/package.json`).version}`;
  fs.writeFileSync(`${dir}/package.json`, "{}");
  await run("npm", [...NPM_INSTALL, types, tarballOf("cli")], dir);

  /** Installs what `code` imports, and compiles it. */
  async function aProject(code: string) {
    const project = fs.mkdtempSync(`${dir}/project-`);
    fs.writeFileSync(`${project}/package.json`, '{"type":"module"}');
    fs.writeFileSync(`${project}/example.ts`, code);
    const wanted = importsOf(code).map((name) =>
      name.startsWith("@cueloop/") ? tarballOf(name.slice(9)) : name,
    );
    await run("npm", [...NPM_INSTALL, ...wanted], project);
    await run(`${ROOT}/node_modules/.bin/tsc`, [...TSC, "example.ts"], project);
    return project;
  }

  return {
    dir,
    bin: `${dir}/node_modules/.bin`,
    tarballOf,
    aProject,
    remove: () => fs.rmSync(dir, { recursive: true, force: true }),
  };
}
