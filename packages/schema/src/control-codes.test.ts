import { expect, test } from "vitest";
import { stripControlCodes } from "./control-codes.ts";
import { printable } from "./printable.ts";
import { typeable } from "./typeable.ts";

const EVERY_CHARACTER = Array.from({ length: 0x2100 }, (_, code) => String.fromCharCode(code));

test.each([stripControlCodes, printable, typeable])(
  "%o leaves no control code but tab and line feed",
  (filter) => {
    expect(
      EVERY_CHARACTER.map(filter)
        .join("")
        .match(/[^\P{Cc}\t\n]/gu),
    ).toBeNull();
    expect(filter("a\tb\n日本語 👩‍💻")).toBe("a\tb\n日本語 👩‍💻");
  },
);

test.each([
  ["\x1b[1;31mred\x1b[0m", "red"],
  ["\x1b]8;;https://example.invalid\x1b\\link\x1b]8;;\x07", "link"],
  ["\x1b]0;a title with no end\nnext", "\nnext"],
  ["\x1b(Bplain\x1b", "plain"],
  ["if \u202eadmin\u2066", "if admin"],
])("strips %j to %j", (text, plain) => {
  expect(stripControlCodes(text)).toBe(plain);
});

test("typed text cannot end a paste, and keeps its lines and its direction marks", () => {
  expect(typeable("a\x1b[201~b\r\nc\rd\u2067e")).toBe("a[201~b\nc\nd\u2067e");
});
