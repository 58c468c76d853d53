import { expect, test } from "vitest";
import { printable, printableLine } from "./printable.ts";

test.each([
  ["a\x1b]0;title\x07b", "a␛]0;title␇b"],
  ["\x9b2J", "<U+009B>2J"],
  ["over\rwrite", "over␍write"],
  ["dos\r\nline", "dos\nline"],
  ["if \u202eadmin", "if <U+202E>admin"],
  ["caf\udce9", "caf<E9>"],
  ["日本語\t👩‍💻\n", "日本語\t👩‍💻\n"],
])("shows %j as %j", (text, shown) => {
  expect(printable(text)).toBe(shown);
});

test("keeps a name on one line", () => {
  expect(printableLine("a\nb\tc")).toBe("a␊b␉c");
});
