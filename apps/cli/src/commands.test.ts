import { expect, test } from "vitest";
import { helpOf, verbsOf } from "./command-line/help.ts";
import { closest } from "./command-line/mistakes.ts";
import { parse } from "./command-line/parse.ts";
import { cueloop } from "./commands.ts";
import { splitWords } from "./commands/run/split-words.ts";

async function walk(name, command) {
  const below = await Promise.all(
    (await verbsOf(command)).map(([word, verb]) => walk(`${name} ${word}`, verb)),
  );
  return [[name, command], ...below.flat()];
}
const ALL = await walk("cueloop", cueloop);

test.each(ALL)("%s has help with every flag, and examples that it accepts", async (name, command) => {
  const help = await helpOf(command, name);
  for (const flag of Object.keys(command.flags ?? {}))
    expect(help).toMatch(new RegExp(`^  (-., )?--${flag} `, "m"));
  expect(command.examples.filter((example) => example.includes(name))).not.toEqual([]);

  for (const example of command.examples) {
    expect(help).toContain(example);
    // The innermost call, up to where the shell takes over.
    const [call] = /cueloop(?: +(?:"[^"]*"|'[^']*'|[^\s|&<#)'"]+))*/.exec(
      example.slice(example.search(/cueloop(?! --? cueloop)( |$)/)),
    );
    const words = splitWords(call);
    const [own, called] = ALL.findLast(([each]) => `${words.join(" ")} `.startsWith(`${each} `));
    const rest = words.slice(own.split(" ").length);
    // A lone word after `cueloop` is a Thread's title.
    if (called === cueloop) continue;
    expect(parse(called, rest), example).toMatchObject({ type: "run" });
  }
});

test("whatever prints a result that a script could want has --json", () => {
  const without = ALL.filter(([, { run, flags }]) => run && !flags?.json).map(([name]) => name.slice(8));
  // These speak a protocol, take the terminal, print nothing, or print what is not data.
  expect(without).toEqual(
    "open,export,run attach,wrap,agents focus,agents attach,panes focus,machines bridge,mcp,harness,hook,daemon,daemon logs,completion,help".split(
      ",",
    ),
  );
});

test.each([
  ["dif", ["diff"]],
  ["wiat", ["wait"]],
  ["Panes", ["panes"]],
  ["sessions", ["session"]],
  ["comp", ["completion"]],
  ["post", ["review-post"]],
  ["cache", []],
  ["x", []],
  ["", []],
])("%j may have been meant as %j", (typed, meant) => {
  expect(closest(typed, Object.keys(cueloop.verbs))).toEqual(meant);
});

test("the help lists every command once, under the heading of a job", async () => {
  expect(Object.values(cueloop.groups).flat().toSorted()).toEqual(Object.keys(cueloop.verbs).toSorted());
  expect(await helpOf(cueloop, "cueloop")).toMatch(/\nGet started:\n {2}setup +Add .*\n {2}doctor +Check /);
});
