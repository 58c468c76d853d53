/** The packages that are released: the libraries, the daemon and the CLI. */
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pnpm, root } from "./pnpm.mjs";

export const readManifest = (dir) => JSON.parse(fs.readFileSync(path.join(dir, "package.json"), "utf8"));

export const packages = ["packages", "apps"]
  .flatMap((group) => fs.readdirSync(path.join(root, group)).map((name) => path.join(root, group, name)))
  .filter((dir) => fs.existsSync(path.join(dir, "package.json")))
  .map((dir) => ({ dir, manifest: readManifest(dir) }))
  .filter(({ manifest }) => !manifest.private);

export const cli = packages.find(({ manifest }) => manifest.name === "cueloop");
export const libraries = packages.filter((other) => other !== cli);

export const pendingChangesets = () =>
  fs
    .readdirSync(path.join(root, ".changeset"))
    .filter((name) => name.endsWith(".md") && name !== "README.md")
    .map((name) => path.join(root, ".changeset", name));

/** The names of the siblings in `ranges`, and of all the siblings that those depend on. */
export function siblingsIn(ranges = {}) {
  const direct = libraries.map(({ manifest }) => manifest).filter(({ name }) => name in ranges);
  return [...new Set(direct.flatMap(({ name, dependencies }) => [name, ...siblingsIn(dependencies)]))];
}

export const tarballName = ({ name, version }) => `${name.replace("@", "").replace("/", "-")}-${version}.tgz`;

/** Packs each package as a registry would get it, into a folder that lasts as long as this process. */
export function packForRegistry() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "cueloop-pack-"));
  process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
  const filters = packages.map(({ dir }) => `--filter=./${path.relative(root, dir)}`);
  pnpm([...filters, "--silent", "pack", "--pack-destination", folder]);
  return folder;
}
