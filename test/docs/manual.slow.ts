/** Keeps the Markdown files true where a program can tell: their links, commands and settings. */
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";
import { verbsIn } from "../support/help.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const FENCE = /^ *```(\w*)\n([^]*?)^ *```$/gm;
const CODE_SPAN = /`([^`]+)`/g;

const read = (file: string) => fs.readFileSync(path.join(ROOT, file), "utf8");
const prose = (file: string) => read(file).replace(FENCE, "");
const fenced = (file: string, languages: string[]) =>
  [...read(file).matchAll(FENCE)]
    .filter(([, language]) => languages.includes(language))
    .map((match) => match[2]);

const PAGES = execFileSync("git", ["ls-files", "-co", "--exclude-standard", "*.md"], {
  cwd: ROOT,
  encoding: "utf8",
})
  .split("\n")
  .filter((file) => file && fs.existsSync(path.join(ROOT, file)) && !/fixtures\/|CHANGELOG/.test(file));

/** As GitHub names them. */
const anchorsOf = (file: string) =>
  [...prose(file).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );

/** The words after `program`, for each command that a page shows. What is in quotes counts as one word. */
function commandsOf(program: string) {
  const start = new RegExp(String.raw`(?:^ *|\$ |\(|[|&] |-- )${program} ([^|&;#()\n]*)`, "gm");
  return PAGES.flatMap((page) => {
    const spans = [...prose(page).matchAll(CODE_SPAN)].map(([, code]) => code.replace(/\s+/g, " "));
    return [...spans, ...fenced(page, ["sh", "console"])].flatMap((code) =>
      [
        ...code
          .replace(/"[^"\n]*"|'[^'\n]*'/g, (text) => (text.includes("$(") ? text : "TEXT"))
          .matchAll(start),
      ].map(([, words]) => ({
        page,
        words: words.trim().split(/[ [\]]+/),
      })),
    );
  });
}

test("every relative link and picture leads to a file, and to a heading that it has", () => {
  const links = PAGES.flatMap((page) =>
    [
      ...prose(page)
        .replace(CODE_SPAN, "")
        .matchAll(/(?:\]\(|<img src=")(?!\w+:)([^)"]+)[)"]/g),
    ].map(([, link]) => ({ page, link })),
  );
  const broken = links.filter(({ page, link }) => {
    const [file, anchor] = link.split("#");
    const target = file ? path.join(path.dirname(page), file) : page;
    return !fs.existsSync(path.join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(links.length).toBeGreaterThan(50);
  expect(broken).toEqual([]);
});

test("every command, verb and flag that a page shows is in the help", async () => {
  const cueloop = aCueloop();
  const helps = new Map<string, string>();
  async function helpOf(names: string[]) {
    if (!helps.has(names.join())) helps.set(names.join(), await cueloop.text([...names, "--help"]));
    return helps.get(names.join());
  }

  const unknown: string[] = [];
  const commands = commandsOf("cueloop");
  for (const { page, words } of commands) {
    const names: string[] = [];
    let help = await helpOf(names);
    for (const word of words) {
      const listed = verbsIn(help);
      if (listed.length === 0 || !/^[a-z][a-z-]*$/.test(word)) break;
      if (!listed.includes(word)) {
        unknown.push(`${page}: cueloop ${[...names, word].join(" ")}`);
        break;
      }
      names.push(word);
      help = await helpOf(names);
    }
    const own = words.slice(0, words.includes("--") ? words.indexOf("--") : undefined);
    for (const flag of own.filter((word) => /^--?(?!help$|version$)[a-zA-Z][\w-]*$/.test(word))) {
      if (!new RegExp(`^  (?:-\\w, )?${flag}[ ,]`, "m").test(help))
        unknown.push(`${page}: cueloop ${[...names, flag].join(" ")}`);
    }
  }
  expect(commands.length).toBeGreaterThan(50);
  expect(unknown).toEqual([]);
});

test("every npm script that a page shows exists", () => {
  const { scripts } = JSON.parse(read("package.json"));
  const shown = commandsOf("npm run");
  expect(shown.length).toBeGreaterThan(0);
  expect(shown.filter(({ words }) => !(words.find((word) => word !== "-s") in scripts))).toEqual([]);
});

test("every example of settings is taken with no warning", async () => {
  const cueloop = aCueloop();
  const file = path.join(cueloop.dir, "config.toml");
  const examples = PAGES.flatMap((page) => fenced(page, ["toml"]));
  expect(examples.length).toBeGreaterThan(0);
  for (const toml of examples) {
    fs.writeFileSync(file, toml);
    const { code, stderr } = await cueloop.run(["config"], { env: { CUELOOP_CONFIG: file } });
    expect({ toml, code, stderr }).toEqual({ toml, code: 0, stderr: "" });
  }
});
