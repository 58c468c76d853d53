import fs from "node:fs";
import path from "node:path";
import { tempDir } from "@cueloop/testkit";
import { aCueloop } from "../support/cueloop.ts";

/** A home with these files, and a PATH with nothing on it. */
export function aHome(files: Record<string, string | Uint8Array> = {}, env = {}) {
  const cueloop = aCueloop({ env: { PATH: tempDir(), NODE_DISABLE_COMPILE_CACHE: "1", ...env } });
  const at = (name: string) => path.join(cueloop.dir, name);
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), content);
  }
  const read = (name: string) => fs.readFileSync(at(name), "utf8");
  const names = () =>
    fs
      .readdirSync(cueloop.dir, { recursive: true, encoding: "utf8" })
      .filter((name) => fs.statSync(at(name)).isFile());
  return { cueloop, at, read, all: () => Object.fromEntries(names().map((name) => [name, read(name)])) };
}
