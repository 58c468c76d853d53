import fc from "fast-check";
import { expect, test } from "vitest";
import { aDiff, aDocument, KEY, numbered } from "./review-screen.ts";

/** Text is pasted, so that it presses no key where its box did not open. */
const pasted = (text) => `\x1b[200~${text}\x1b[201~`;
const PRESSES = [
  ..."jjjkkhlgG][.,}{nNvwbxXutzF |W\\MBd\r\x04\x15".split(""),
  ..."cCRSr/f".split("").map((key) => `${key}${pasted(key === "f" ? "b" : "line")}\r`),
  ...[`c${pasted("draft")}`, "m1", `o${KEY.down}\r`, `L${KEY.down}\r`, "ob\r", "?j", "s"].map(
    (keys) => keys + KEY.escape,
  ),
];

async function aSecondDiff() {
  const diff = await aDiff(
    { "a.ts": numbered(60), "b.md": "b\n", gone: "x\n" },
    { "a.ts": numbered(60, { 9: "nine", 40: " line 40" }), "b.md": "c" },
  );
  await diff.call("session.sendMessage", { outcome: "changes_requested" });
  diff.repo.sh("rm gone; git checkout b.md; printf 'a\\0' > bin");
  await diff.revise({ "a.ts": numbered(60, { 9: "nine!", 55: "late" }) });
  return diff;
}

async function aSecondPlan() {
  const plan = (word) =>
    `# A\n\n${"wrapped line ".repeat(7)}\nby hand\n\n${numbered(9)}\n## B\n\n- ${word}\n  - b\n\n| a |\n|-|\n| ${word} |\n`;
  const document = await aDocument(plan("old"));
  await document.call("session.sendMessage", { outcome: "changes_requested" });
  await document.revise(plan("new"));
  return document;
}

test.each([
  ["a diff, stacked", aSecondDiff, { cols: 60, rows: 15 }],
  ["a diff, side by side", aSecondDiff, { cols: 170, rows: 20 }],
  ["a plan", aSecondPlan, { cols: 70, rows: 8 }],
])("no run of keys breaks %s, or is refused by the daemon", async (name, aReview, size) => {
  const screen = await (await aReview()).open(size);
  // A key that fails drops those typed after it, so the screen would never be left.
  screen.type(`${fc.sample(fc.constantFrom(...PRESSES), { seed: name.length, numRuns: 200 }).join("")}q`);
  let exit;
  void screen.exited.then((value) => (exit = value));
  await expect.poll(() => exit ?? screen.text()).toEqual({ type: "left" });
});
