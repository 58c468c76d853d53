import fc from "fast-check";
import { editorWith } from "@cueloop/view-model/internal/screen";
import { expect, test } from "vitest";
import { parseInput } from "../terminal/input.ts";
import { rowCells } from "../text/row.ts";
import { type DialogState, showing, withOpenDialog } from "./state.ts";
import { update } from "./update.ts";
import { view } from "./view.ts";

const [DOWN, UP, ENTER] = ["\x1b[B", "\x1b[A", "\r"];
const PERMISSION = {
  id: "dlg_1",
  reason: "permission" as const,
  question: "Run this?\n\nrm -rf build",
  options: [{ label: "Yes" }, { label: "No" }],
  takesText: false,
  isCut: false,
};

function aScreen(changes = {}, size = { cols: 60, rows: 20 }): DialogState {
  return {
    ...showing({ ...PERMISSION, ...changes }),
    stage: { type: "choosing" },
    subject: "codex",
    editor: editorWith(""),
    size,
  };
}

/** Returns every effect that these keys have. */
function effectsOf(first: DialogState, keys: string[]) {
  let state = first;
  return keys.flatMap(parseInput).flatMap((input) => {
    const step = update(state, input);
    state = step.state;
    return step.effect ?? [];
  });
}

test("an arrow and Enter answer with that option's label", () => {
  expect(effectsOf(aScreen(), [DOWN, ENTER])).toEqual([{ type: "answer", options: ["Yes"] }]);
  expect(effectsOf(aScreen(), [UP, ENTER, ENTER])).toEqual([{ type: "answer", options: ["No"] }]);
});

test("no typed prose or paste answers, even with an option under the cursor", () => {
  const prose = fc.array(fc.constantFrom(..."yYnjk12 .".split(""), ENTER));
  fc.assert(
    fc.property(prose, fc.constantFrom([], [DOWN, "a"]), (keys, before) => {
      expect(effectsOf(aScreen(), [...before, ...keys])).toEqual([]);
    }),
  );
  const pasted = update(aScreen(), { type: "paste", text: `\t${DOWN}\r` });
  expect(pasted.effect).toBeUndefined();
  expect(effectsOf(pasted.state, [ENTER])).toEqual([]);
});

test("the agent's own shortcuts say why they do nothing", () => {
  const noticeOf = (key) => update(aScreen(), parseInput(key)[0]).state.notice?.text;
  expect(["y", "1", "j"].map(noticeOf)).toEqual([
    expect.stringContaining("Nothing was sent"),
    expect.stringContaining("Nothing was sent"),
    undefined,
  ]);
});

test("the lines of an edit are coloured, and a command's flags are not", () => {
  const spans = view(aScreen({ question: "3 -old\n3 +new\n4  same\n-rf" })).flat();
  const stylesOf = (word) => spans.find(({ text }) => text.includes(word)).styles;
  expect(["old", "new", "same", "-rf"].map(stylesOf)).toEqual([["removed"], ["added"], [], []]);
});

test("keys that were typed before the dialog was painted are dropped", () => {
  expect(effectsOf({ ...aScreen(), ...showing(PERMISSION) }, [DOWN, ENTER])).toEqual([]);
});

test("a dialog that is replaced takes no answer, and neither does the new one until it is asked for", () => {
  const chosen: DialogState = { ...aScreen(), stage: { type: "choosing", cursor: 0 } };
  const replaced = withOpenDialog(chosen, { ...PERMISSION, id: "dlg_2" });
  expect(effectsOf(replaced, [ENTER, DOWN, ENTER, "\x0e"])).toEqual([{ type: "show-next" }]);
});

test("several ticks and own words are sent as one answer", () => {
  const options = ["A", "B", "C"].map((label) => ({ label, ticked: label === "B" }));
  expect(effectsOf(aScreen({ options }), [DOWN, " ", DOWN, " ", DOWN, ENTER, DOWN, ENTER])).toEqual([
    { type: "answer", options: ["A", "C"] },
  ]);
  expect(
    effectsOf(aScreen({ options: [], takesText: true }), ["n", "o", ENTER, DOWN, ENTER, "h", "i", ENTER]),
  ).toEqual([{ type: "answer", options: [], text: "hi" }]);
});

test("Enter jumps to a dialog that cannot be answered from here", () => {
  expect(effectsOf(aScreen({ options: [] }), [DOWN, ENTER])).toEqual([{ type: "jump" }]);
});

test("fills the screen exactly, with no control code, at any size", () => {
  const text = fc.string({ unit: fc.constantFrom("a", " ", "漢", "\x1b", "\n"), size: "medium" });
  const options = fc.array(fc.record({ label: text, description: text }), { maxLength: 8 });
  const size = fc.record({ cols: fc.integer({ min: 20, max: 160 }), rows: fc.integer({ min: 4, max: 50 }) });
  fc.assert(
    fc.property(
      fc.record({ question: text, options, isCut: fc.boolean() }),
      size,
      (dialog, { cols, rows }) => {
        const drawn = view(aScreen(dialog, { cols, rows }));
        expect(drawn.map(rowCells)).toEqual(Array(rows).fill(cols));
        expect(
          drawn
            .flat()
            .map((span) => span.text)
            .join(""),
        ).not.toMatch(/[\x1b\n]/);
      },
    ),
  );
});
