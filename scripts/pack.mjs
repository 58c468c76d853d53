/**
 * `pack.mjs [FOLDER]` writes the CLI's tarball in the folder, and every library's in `tarballs/` under it.
 * A library's tarball holds the siblings that it needs, so it installs by itself and never asks a registry for
 * a name under `@cueloop/`, which may be someone else's.
 */
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { root } from "./pnpm.mjs";
import { cli, libraries, packForRegistry, readManifest, siblingsIn, tarballName } from "./workspace.mjs";

const RANGES = ["dependencies", "optionalDependencies"];

const destination = path.resolve(process.argv[2] ?? root);
const work = packForRegistry();

/** Unpacks pnpm's tarball of a package, and leaves out what its manifest says only to this workspace. */
function unpack(name, dir) {
  const { manifest } = libraries.find(({ manifest }) => manifest.name === name);
  fs.mkdirSync(dir, { recursive: true });
  execFileSync("tar", ["-xzf", path.join(work, tarballName(manifest)), "--strip-components=1", "-C", dir]);
  const { scripts: _scripts, devDependencies: _dev, ...kept } = readManifest(dir);
  for (const entry of Object.values(kept.exports)) delete entry["@cueloop/source"];
  return kept;
}

const writeManifest = (dir, manifest) =>
  fs.writeFileSync(path.join(dir, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);

/** Installers fetch nothing for a bundled package, so the outer manifest takes over what each depends on. */
function stage({ name, dependencies }) {
  const dir = path.join(work, name);
  const outer = unpack(name, dir);
  const siblings = siblingsIn(dependencies);
  for (const sibling of siblings) {
    const place = path.join(dir, "node_modules", sibling);
    const inner = unpack(sibling, place);
    for (const field of RANGES.filter((field) => inner[field])) {
      outer[field] = { ...inner[field], ...outer[field] };
      delete inner[field];
    }
    writeManifest(place, inner);
  }
  writeManifest(dir, siblings.length > 0 ? { ...outer, bundleDependencies: siblings } : outer);
  return dir;
}

/** The install line names `cueloop-*.tgz`, which must not match an earlier version too. */
function removeEarlier(dir, pattern) {
  for (const old of fs.readdirSync(dir).filter((name) => pattern.test(name))) fs.rmSync(path.join(dir, old));
}

const folder = path.join(destination, "tarballs");
fs.mkdirSync(folder, { recursive: true });
removeEarlier(folder, /^cueloop-.*\.tgz$/);
removeEarlier(destination, /^cueloop-\d.*\.tgz$/);
const staged = libraries.map(({ manifest }) => stage(manifest));
execFileSync("npm", ["pack", "--loglevel=error", "--pack-destination", folder, ...staged], { cwd: work });

const file = tarballName(cli.manifest);
fs.copyFileSync(path.join(work, file), path.join(destination, file));
console.log([file, ...libraries.map(({ manifest }) => `tarballs/${tarballName(manifest)}`)].join("\n"));
