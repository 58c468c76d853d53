import { expect, test } from "vitest";
import { installOf } from "./install.ts";

const BIN = "cueloop/dist/cueloop.cjs";

test.each([
  ["/src/my clone/apps/cli/dist/cueloop.cjs", "clone", "cd '/src/my clone'"],
  [`/usr/local/lib/node_modules/${BIN}`, "npm", "npm install --global --prefix /usr/local "],
  ["/opt/n/lib/node_modules/cueloop/apps/cli/dist/cueloop.cjs", "npm", "--prefix /opt/n "],
  [`/h/.local/share/pnpm/global/5/.pnpm/cueloop@file+x/node_modules/${BIN}`, "pnpm", "pnpm add --global "],
  [`/h/.bun/install/global/node_modules/${BIN}`, "bun", "bun add --global "],
  [`/h/.config/yarn/global/node_modules/${BIN}`, "yarn", "yarn global add "],
  [`/h/.volta/tools/image/packages/cueloop/lib/node_modules/${BIN}`, "volta", "volta install "],
  [`/h/.npm/_npx/0a1b/node_modules/${BIN}`, "npx", "npx --package "],
  [`/src/shop/node_modules/${BIN}`, "project", "npm --prefix /src/shop install "],
  [`/opt/${BIN}`, "unknown", "npm install --global "],
])("%s was installed by %s, and is never fetched by its name", (file, installedBy, step) => {
  const install = installOf(file, (path) => path === "/src/my clone/.git");
  expect(install.installedBy).toBe(installedBy);
  expect(install.steps.join("\n")).toContain(step);
  expect(install.steps.join("\n")).not.toMatch(/(install|add|update|-g|--global|npx) cueloop(@|\s|$)/);
});
