/** Tells from where the program lies how it was installed, and so how it is replaced. */
import { shellWord } from "@cueloop/schema/internal";

interface Install {
  installedBy: "clone" | "npm" | "npx" | "pnpm" | "bun" | "yarn" | "volta" | "project" | "unknown";
  where: string;
  steps: string[];
}

const IN_A_CLONE = "in a clone of its repository";
/** Absolute, since some of these tools count a path from a folder of their own. */
const TARBALL = '"$PWD"/cueloop-*.tgz';
const RESTART = "cueloop daemon restart";

const GLOBAL_TOOLS = [
  ["volta", /\/\.?volta\/tools\//, "volta install"],
  ["bun", /\/install\/global\/node_modules\//, "bun add --global"],
  ["pnpm", /\/pnpm\/(?:global|store)\//, "pnpm add --global"],
  ["yarn", /\/yarn\/global\//, "yarn global add"],
] as const;

export function installOf(file: string, exists: (path: string) => boolean): Install {
  const packed = (installedBy: Install["installedBy"], ...last: string[]): Install => ({
    installedBy,
    where: IN_A_CLONE,
    steps: ["git pull", "npm run pack", ...last],
  });
  const installed = (by: Install["installedBy"], install: string) =>
    packed(by, `${install} ${TARBALL}`, RESTART);

  const clone = /^(.*)\/apps\/cli\/dist\/[^/]+$/.exec(file)?.[1];
  if (clone !== undefined && exists(`${clone}/.git`)) {
    const steps = [`cd ${shellWord(clone)}`, "git pull", "npm start -- daemon restart"];
    return { installedBy: "clone", where: "these, which also build it", steps };
  }
  if (file.includes("/_npx/")) return packed("npx", `npx --package ${TARBALL} ${RESTART}`);
  const tool = GLOBAL_TOOLS.find(([, place]) => place.test(file));
  if (tool) return installed(tool[0], tool[2]);

  const above = /^(.*?)\/node_modules\//.exec(file)?.[1];
  if (above === undefined) return installed("unknown", "npm install --global");
  if (above.endsWith("/lib") && !exists(`${above}/package.json`))
    return installed("npm", `npm install --global --prefix ${shellWord(above.slice(0, -4) || "/")}`);
  const project = shellWord(above);
  const add = exists(`${above}/pnpm-lock.yaml`)
    ? `pnpm --dir ${project} add`
    : `npm --prefix ${project} install`;
  return packed(
    "project",
    `${add} ${TARBALL}`,
    `${shellWord(`${above}/node_modules/.bin/cueloop`)} daemon restart`,
  );
}
