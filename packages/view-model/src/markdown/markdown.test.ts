import { expect, test } from "vitest";
import { readMarkdown } from "./markdown.ts";

const shown = (...lines) => readMarkdown(lines).map((markdown) => markdown.form.styled().text);

const WRITTEN = String.raw`
  pkg/__init__.py __init__.py __init__ __main__.py src/__tests__/a.ts __pycache__/ self.__dict__ obj.__class__.__name__
  _private_/x a/_b_/c _a/b_ __a_b__ ___x___ snake_case_name
  src/**/*.ts **/*.ts **/node_modules/** src/**/test/** src/*/lib/*.js */build/* *.test.* *test*.py *_test_* *-lock.*
  a*b*c 2**3**4 "*cache*" **/*.{ts,tsx} *.* ~/a~~b~~c
  C:\Users\me\.config\_x src\*.ts \\server\share\_a \.ts$ ..\..\a C:\dir\ C:\
  app/[id](group)/page.tsx handlers[0](event) pages/[...slug].tsx
`
  .trim()
  .split(/\s+/);

test.each(WRITTEN)("%s is shown as it was written", (path) => {
  for (const line of [path, `Edit ${path}, then (${path}).`, `Move ${path} to ${path} now`])
    expect(shown(line, "and go on")).toEqual([line, "and go on"]);
  expect(shown(`## See ${path}`)).toEqual([`See ${path}`]);
  expect(shown(`- ${path}`)).toEqual([path]);
  const [header] = readMarkdown([`| ${path} |`, "|-|"]);
  expect(header.form.table.rows()[0][0].text).toBe(path);
});

test("no two paths on a line make an emphasis between them", () => {
  for (const first of WRITTEN)
    for (const second of WRITTEN) expect(shown(`${first} and ${second}`)).toEqual([`${first} and ${second}`]);
});

test.each([
  ["**Bold**, *slanted* and _this_.", "Bold, slanted and this."],
  ["***Both*** (**Note:** __two words__) ~~gone~~", "Both (Note: two words) gone"],
  ["**src/a.ts**: **--force** and **`a/*`**", "src/a.ts: --force and a/*"],
  ["**Edit pkg/__init__.py now.**", "Edit pkg/__init__.py now."],
  ["**Edit src/*.ts and lib/*.ts**", "Edit src/*.ts and lib/*.ts"],
  ["これは**重要**です", "これは重要です"],
  ["**[a](b)** and \\* alone", "a (b) and * alone"],
])("%s still reads %s", (source, text) => {
  expect(shown(source)).toEqual([text]);
});
