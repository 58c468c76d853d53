/** The licence of the bundle: cueloop's own, then the notices of every package that has code in it. */
import fs from "node:fs";
import path from "node:path";

const OWN = fs.readFileSync(new URL("../../LICENSE", import.meta.url), "utf8");
/** Packages that declare the MIT licence and leave its text out, with the authors that they name. */
const HOLDERS = {
  "@earendil-works/pi-tui": "Mario Zechner",
  "@xterm/addon-serialize": "The xterm.js authors",
  "@xterm/headless": "The xterm.js authors",
  http_ece: "Martin Thomson",
};
const NOTICE_FILE = /^(?:licen[cs]e|copying|notice|third.party.notice)/i;
const PACKAGE_FOLDER = /^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/;

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
  const files = fs.readdirSync(folder).filter((file) => NOTICE_FILE.test(file));
  const texts = files.sort().map((file) => fs.readFileSync(path.join(folder, file), "utf8").trim());
  if (texts.length === 0) texts.push(standInFor(name, license));
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}

function standInFor(name, license) {
  if (license !== "MIT" || !HOLDERS[name])
    throw new Error(`${name} is bundled and ships no licence file. Give its notice in apps/cli/notices.mjs.`);
  return `Copyright (c) ${HOLDERS[name]}\n\n${OWN.slice(OWN.indexOf("Permission is hereby granted")).trim()}`;
}

/** Returns the notices of the browser's app: those that Vite has listed, and that of Mermaid, which is copied whole. */
function webNotices() {
  const listed = JSON.parse(fs.readFileSync("../web/dist/licenses.json", "utf8"));
  const notices = listed.map(({ name, version, identifier, text }) =>
    [`${name} ${version} (${identifier})`, text ?? standInFor(name, identifier)].join("\n\n"),
  );
  return [...notices, noticeOf("../web/node_modules/mermaid")];
}

/** `chunks` are the bundler's output, and `vendored` names the packages that are copied beside it. */
export function licenceOf(chunks, vendored) {
  const folders = new Set([
    ...chunks.flatMap((chunk) => chunk.moduleIds ?? []).flatMap((id) => PACKAGE_FOLDER.exec(id) ?? []),
    ...vendored.map((name) => fs.realpathSync(`node_modules/${name}`)),
  ]);
  const notices = [...new Set([...[...folders].map(noticeOf), ...webNotices()])].sort((a, b) =>
    a < b ? -1 : 1,
  );
  const head = `${OWN}\nThis program includes the packages below, each under its own licence.`;
  return `${[head, ...notices].join(`\n\n${"-".repeat(80)}\n`)}\n`;
}
