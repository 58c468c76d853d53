import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { aDiff, aPlan, at, aThread, comment, context, feedback, send, text } from "../../test/builders.ts";
import * as review from "../internal.ts";

const FILE = "/home/my cueloop/feedback/all.md";
const GIT = { kind: "git", repoRoot: "/repo", spec: { staged: false, base: false, paths: [] } };
const WATCHED = { calls: "shell", isWatched: true, isReachable: true };

const lines = (count, word) => Array.from({ length: count }, (_, index) => `${word} ${index + 1}`);
const handed = (record, reader = WATCHED, more = {}) =>
  review.agentText(
    record,
    { messages: review.messagesToHandOver(record), reader, file: FILE, ...more },
    context.texts,
  );
const reject = (record, path) =>
  review.curate(record, { rejections: [{ path, hunkIndex: 0 }], basis: "patch" }, context);
const revise = (record, files, addressedAnnotationIds = []) =>
  review.submitRevision(record, { ...aDiff(files), addressedAnnotationIds }, context);

function aLargeReview() {
  const files = lines(15, "file").map((name) => [name, [lines(100, "old"), lines(100, "new")]]);
  let record = aThread(aDiff({ ...Object.fromEntries(files), small: [["keep"], ["unwanted"]] }), GIT);
  for (const number of [1, 4, 8, 12, 15])
    record = comment(record, { location: at(`file ${number}`, 50), body: `Remark on ${number}.` });
  return send(reject(record, "small"));
}

test("a large review is handed over as its comments and its rejected lines, and stored with the whole patch", () => {
  const record = aLargeReview();
  const { text: shown, fileText } = handed(record);
  expect(shown.match(/Remark on \d+\./g)).toHaveLength(5);
  expect(shown).toMatch(/Remark on 8[^]*- small:1 \(new side\)\n\n```diff\n-keep\n\+unwanted\n```/);
  expect([shown.includes("diff --git"), fileText]).toEqual([false, undefined]);
  expect(review.toThread(record, context.texts).message.body).toMatch(
    /Remark on 8[^]*\+unwanted[^]*\+new 100/,
  );
});

test("whatever the reviewer writes, the text fits, and it or its file holds every word", () => {
  const words = fc
    .tuple(fc.constantFrom("word ", "\t@", "計画", "🙂", "`\n"), fc.integer({ min: 1, max: 3000 }))
    .map(([piece, count]) => `<${piece.repeat(count)}>`);
  fc.assert(
    fc.property(
      fc.array(words, { maxLength: 60, size: "max" }),
      words,
      fc.boolean(),
      (bodies, summary, rejects) => {
        let record = aThread(aDiff({ a: [lines(300, "old"), lines(300, "new")], b: [["1"], ["2"]] }), GIT);
        for (const [index, body] of bodies.entries())
          record = comment(record, { location: at("a", index + 1), body });
        const { text: shown, fileText } = handed(
          send(rejects ? reject(record, "a") : record, undefined, { summary }),
        );
        expect(Buffer.byteLength(shown)).toBeLessThanOrEqual(8000);
        expect(shown.isWellFormed()).toBe(true);
        expect([summary, ...bodies].filter((body) => !(fileText ?? shown).includes(body))).toEqual([]);
        expect(shown).toContain("## What to do next");
        const named = new RegExp(`has (\\d+) characters[^]*\n {4}cat '${FILE}'\n`).exec(shown);
        expect(named?.[1]).toBe(fileText?.length.toString());
      },
    ),
    { seed: 13, numRuns: 40 },
  );
});

test("one long comment does not crowd out the short ones after it", () => {
  let record = aThread(aPlan(text(lines(5, "Step"))));
  for (const number of [1, 2, 3, 4, 5])
    record = comment(record, {
      quote: `Step ${number}`,
      body: `Remark ${number}.${" log".repeat(number === 1 ? 9000 : 0)}`,
    });
  expect(handed(send(record)).text.match(/Remark \d/g)).toHaveLength(5);
});

test("a lone comment that is too long is cut, and not left out", () => {
  const body = "Callers test for undefined here.\n".repeat(260);
  const { text: shown } = handed(send(comment(aThread(aPlan("One\n")), { quote: "One", body })));
  expect(shown.match(/Callers test/g).length).toBeGreaterThan(200);
});

test("text that typing would change is also put in a file that the prompt names", () => {
  const body = "```suggestion\n\tcc -O2 a.c\n```";
  const record = send(
    comment(aThread(aDiff({ Makefile: [["a:"], ["cc"]] })), { location: at("Makefile", 1), body }),
  );
  const typed = handed(record, WATCHED, { alters: /\t/ });
  expect([typed.text.includes(FILE), typed.fileText.includes(body)]).toEqual([true, true]);
  expect(handed(record).fileText).toBeUndefined();
  const quoting = send(comment(aThread(aDiff({ "a.go": [["x"], ["\ty"]] })), { location: at("a.go", 1) }));
  expect(handed(quoting, WATCHED, { alters: /\t/ }).fileText).toBeUndefined();
});

test.each([
  [WATCHED, /end your turn[^]*cueloop session reply/, /cueloop wait|submit-revision|--addressed/],
  [
    { ...WATCHED, calls: "mcp" },
    /end your turn[^]*answer_comment/,
    /cueloop (session|wait)|wait_for_verdict/,
  ],
  [{ ...WATCHED, calls: "sandboxed-shell" }, /in your closing message/, /cueloop (session|wait)/],
  [review.SCRIPT_READER, /submit-revision[^]*cueloop wait \w+ --timeout 90s/, /end your turn/],
  [
    { ...review.SCRIPT_READER, calls: "mcp" },
    /submit_revision[^]*wait_for_verdict/,
    /cueloop (session|wait)/,
  ],
  [
    { ...review.SCRIPT_READER, calls: "sandboxed-shell" },
    /submit-revision[^]*ask for approval/,
    /end your turn/,
  ],
  ["plan-gate", /call ExitPlanMode again/, /cueloop (session|wait)/],
])("%j is told only its own steps", (reader, told, spared) => {
  const steps = handed(aLargeReview(), reader).text.split("## What to do next")[1];
  expect(steps).toMatch(told);
  expect(steps).not.toMatch(spared);
});

describe("across rounds", () => {
  const before = lines(40, "line");
  const edit = (changes) => ({ a: [before, before.map((line, index) => changes[index + 1] ?? line)] });

  test("an approval leaves out a comment whose line was changed, and keeps one that was passed over", () => {
    let record = aThread(aDiff(edit({ 5: "five", 30: "thirty" })), GIT);
    record = comment(record, { location: at("a", 5), body: "Mended since" });
    record = send(comment(record, { location: at("a", 30), body: "Passed over" }));
    const body = feedback(revise(record, edit({ 5: "five!", 30: "thirty" })), "approved");
    expect([body.includes("Mended since"), body.includes("Passed over")]).toEqual([false, true]);
  });

  test("a comment that the agent only says it addressed is told from one whose line changed", () => {
    let record = aThread(aDiff(edit({ 5: "five", 30: "thirty" })), GIT);
    for (const line of [5, 30]) record = comment(record, { id: `on${line}`, location: at("a", line) });
    const { annotations } = revise(send(record), edit({ 1: "one", 5: "five!", 30: "thirty" }), [
      "on5",
      "on30",
    ]);
    expect(annotations.map(({ lineChanged }) => lineChanged)).toEqual([true, undefined]);
  });

  test.each([
    ["is left as it was", { 5: "bad" }, true],
    ["has a line added to it", { 5: "bad", 6: "worse" }, true],
    ["is indented", { 5: "    bad" }, true],
    ["is undone", {}, false],
    ["is written anew", { 5: "better" }, false],
  ])("a rejected change that %s, as %j, is still open: %s", (_, changes, isOpen) => {
    const record = send(reject(aThread(aDiff(edit({ 5: "bad", 30: "good" })), GIT), "a"));
    const next = revise(record, edit({ ...changes, 30: "good!" }));
    expect(feedback(next).includes("The reviewer rejected these changes")).toBe(isOpen);
  });

  test.each([
    [
      "a file that is renamed",
      "--- a/a\n+++ b/a\n",
      "diff --git a/a b/b\nrename from a\nrename to b\n--- a/a\n+++ b/b\n",
      "@@ -1 +1 @@\n-good\n+bad\n",
    ],
    [
      "a new file that is moved",
      "--- /dev/null\n+++ b/a\n",
      "--- /dev/null\n+++ b/b\n",
      "@@ -0,0 +1 @@\n+bad\n",
    ],
  ])("a rejection follows %s", (_, first, second, hunk) => {
    const record = send(reject(aThread({ type: "diff", content: first + hunk, meta: {} }), "a"));
    const next = review.submitRevision(record, { content: second + hunk }, context);
    expect(feedback(next)).toMatch(/- b:1 \(new side\)[^]*\+bad/);
  });

  test("a rejected removal is quoted whole, also when every change is rejected", () => {
    const record = send(reject(aThread(aDiff({ a: [lines(100, "kept"), ["kept 1"]] }), GIT), "a"));
    expect(handed(record).text).toMatch(/every change[^]*removal of a:2-100[^]*-kept 2\n[^]*-kept 100\n/);
  });

  test("a range that crosses a fold is quoted once", () => {
    const record = aThread({ ...aDiff(edit({ 5: "five", 30: "thirty" })) });
    const body = feedback(comment(record, { location: { ...at("a", 5), endLine: 30 } }));
    expect(body).toMatch(/> five[^]*> thirty/);
    expect(body).not.toContain("now reads");
  });
});

describe("after a verdict", () => {
  const judged = (outcome) =>
    send(
      comment(aThread(aPlan("One\n\nTwo\n")), { id: "first", quote: "One", body: "Sent before" }),
      outcome,
    );
  const late = (record, annotation) =>
    review.annotate(
      record,
      { annotation: { id: "late", kind: "comment", ...annotation }, by: { role: "owner" }, followUp: true },
      context,
    );

  test("a follow-up carries only what is new, and a reply brings its comment along", () => {
    const anchor = { quote: "Two", prefix: "", suffix: "" };
    const added = feedback(late(judged(), { anchor, body: "Forgotten" }), undefined, { followUp: true });
    expect([added.includes("Forgotten"), added.includes("Sent before")]).toEqual([true, false]);
    const replied = feedback(late(judged(), { replyTo: "first", body: "And so" }), undefined, {
      followUp: true,
    });
    expect(replied).toMatch(/Sent before[^]*reviewer: And so/);
  });

  test("a follow-up with nothing new is refused, and what was sent cannot be changed", () => {
    expect(() => send(judged(), undefined, { followUp: true })).toThrow("nothing is new");
    expect(() => late(judged(), { id: "first", body: "Rewritten" })).toThrow("has been sent");
  });

  const acknowledged = (record) => review.acknowledgeMessage(record, record.messages.at(-1).id, context);
  const revised = (record) => review.submitRevision(record, { content: "One\n\nThree\n" }, context);

  test.each([WATCHED, "plan-gate"])(
    "a follow-up that a revision overtook still reaches %j with the approval",
    (reader) => {
      const commented = late(acknowledged(judged()), {
        anchor: { quote: "Two", prefix: "", suffix: "" },
        body: "Forgotten",
      });
      const followed = send(commented, undefined, { summary: "One more thing", followUp: true });
      expect(handed(send(revised(followed), "approved"), reader).text).toMatch(/One more thing[^]*Forgotten/);
    },
  );

  test("an approval that waited for a turn to end says that it covers no later work", () => {
    expect(handed(judged("approved")).text).toContain("not what you have changed or submitted since");
  });

  test("an approval that newer work overtook is not handed over as one", () => {
    const approved = send(acknowledged(judged()), "approved", { followUp: true });
    const newer = { workspace: approved.workspace, artifact: aPlan("One\n\nThree\n") };
    expect(review.continueThread(acknowledged(approved), newer, context)).toBeUndefined();
    const record = review.continueThread(approved, newer, context);
    const { text: shown } = handed(record, WATCHED, { messages: record.messages.slice(1) });
    expect(shown).toMatch(/^Review of \w+ in cueloop: your latest revision has no approval yet/);
    expect(shown).not.toMatch(/Approved|may go ahead/);
  });

  test("a pull request gets each summary and comment once, and no comment before it is sent", () => {
    const posted = (record) => review.toPullRequestReview(record, context.texts).body;
    const first = send(aThread(aPlan("One\n\nTwo\n")), undefined, { summary: "First words" });
    const commented = late(first, { anchor: { quote: "Two", prefix: "", suffix: "" }, body: "Forgotten" });
    const followUp = (record) => send(record, undefined, { summary: "More words", followUp: true });
    expect(posted(commented)).toBe("First words");
    expect(posted(followUp(commented))).toMatch(/^First words\n\nMore words[^]*Forgotten/);
    const noted = review.notePost(commented, { messageId: first.messages[0].id, url: "there" });
    expect(posted(followUp(noted))).toMatch(/^More words[^]*Forgotten/);
  });

  test("a verdict that is changed before it arrives goes with the change, which counts", () => {
    const { text: shown } = handed(send(judged("approved"), "changes_requested", { followUp: true }));
    expect(shown).toMatch(/approved[^]*A later message follows[^]*Sent before[^]*taken back their approval/);
  });
});
