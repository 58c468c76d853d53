import { findProfile } from "@cueloop/agents";
import { recordedDialog, type RecordedScreen, recordedScreen } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { AgentDialogs } from "./agent-dialogs.ts";

const [DOWN, RIGHT, ENTER] = ["\x1b[B", "\x1b[C", "\r"];

const edited = (recorded: RecordedScreen, change: (screen: string) => string) => ({
  ...recorded,
  screen: change(recorded.screen),
});
const PERMISSION = recordedScreen("claude-code-shell-permission-80");
const pointingAt = (n: number, dialog = PERMISSION) =>
  edited(dialog, (screen) => screen.replace("❯ 1.", "  1.").replace(`  ${n}. `, `❯ ${n}. `));
const OTHER_COMMAND = edited(PERMISSION, (screen) => screen.replace("\n mkdir -p build", "\n rm -rf build"));
const CLOSED = recordedScreen("claude-code-streaming-80");

/** A terminal that shows the next of `after` at each key, and stays as it is when there are none left. */
function aTerminal(first: RecordedScreen, ...after: RecordedScreen[]) {
  const terminal = {
    shown: first,
    keys: [] as string[],
    dialogsClosed: 0,
    signalAt: undefined as number | undefined,
  };
  async function press(key: string) {
    terminal.keys.push(key);
    terminal.shown = after.shift() ?? terminal.shown;
    return undefined;
  }
  const look = async () => ({
    ...terminal,
    ...terminal.shown,
    instance: "one",
    profile: findProfile(terminal.shown.agent),
    hasProcess: true,
    reading: {
      state: terminal.shown.state === "needs-input" ? ("needs-input" as const) : ("running" as const),
    },
    press,
    paste: (pieces: string[]) => press(pieces.join("")),
  });
  const restart = () => new AgentDialogs(look, { lookMs: 0, keyMs: 250, openMs: 0 });
  const dialogs = restart();
  const id = async () => (await dialogs.read()).id;
  const answer = async (...options: string[]) => dialogs.answer(await id(), { options });
  return Object.assign(terminal, { dialogs, id, answer, restart });
}

test("the highlight moves one option at a time, and Enter comes last", async () => {
  const terminal = aTerminal(PERMISSION, pointingAt(2), pointingAt(3), pointingAt(4), CLOSED);
  expect(await terminal.answer("No")).toEqual({ type: "answered" });
  expect(terminal.keys).toEqual([DOWN, DOWN, DOWN, ENTER]);
});

test("a highlight that only colour shows is followed too", async () => {
  const terminal = aTerminal(
    recordedDialog("opencode-twice-2"),
    recordedDialog("opencode-second-button"),
    CLOSED,
  );
  expect(await terminal.answer("Allow always")).toEqual({ type: "answered" });
  expect(terminal.keys).toEqual([RIGHT, ENTER]);
});

test.for([
  ["does not move", PERMISSION],
  ["jumps", pointingAt(4)],
  ["is in another dialog", pointingAt(2, OTHER_COMMAND)],
  ["has closed with its dialog", CLOSED],
] as const)("nothing more is sent when the highlight %s", async ([, next]) => {
  const terminal = aTerminal(PERMISSION, next);
  expect(await terminal.answer("No")).toMatchObject({ type: "unconfirmed", submitted: false });
  expect(terminal.keys).toEqual([DOWN]);
});

test("a dialog cannot be answered again while the agent has yet to read a key", async () => {
  const terminal = aTerminal(PERMISSION);
  await terminal.answer("No");
  expect(await terminal.answer("Yes")).toMatchObject({ type: "refused", reason: "unreadable" });
  terminal.shown = pointingAt(2);
  expect((await terminal.dialogs.read())?.options).toHaveLength(4);
  expect(terminal.keys).toEqual([DOWN]);
});

test("Enter is not repeated when the dialog stays", async () => {
  const terminal = aTerminal(PERMISSION);
  expect(await terminal.answer("Yes")).toMatchObject({ type: "unconfirmed", submitted: true });
  expect(terminal.keys).toEqual([ENTER]);
});

test("the first of two answers wins, though the same dialog follows", async () => {
  const terminal = aTerminal(recordedDialog("codex-twice-1"), recordedDialog("codex-twice-2"));
  const id = await terminal.id();
  const answer = () => terminal.dialogs.answer(id, { options: ["Yes, proceed (y)"] });
  expect(await Promise.all([answer(), answer()])).toMatchObject([
    { type: "answered" },
    { reason: "not-open" },
  ]);
  expect(terminal.keys).toEqual([ENTER]);
});

type Terminal = ReturnType<typeof aTerminal>;
const twice = (kind: string): [string, RecordedScreen, (terminal: Terminal) => unknown] => [
  `${kind} asks the same again`,
  recordedDialog(`${kind}-twice-1`),
  (terminal) => (terminal.shown = recordedDialog(`${kind}-twice-2`)),
];

test.for<ReturnType<typeof twice>>([
  ["another command is asked", PERMISSION, (terminal) => (terminal.shown = OTHER_COMMAND)],
  [
    "a space in the command differs",
    PERMISSION,
    (terminal) =>
      (terminal.shown = edited(PERMISSION, (screen) =>
        screen.replaceAll("build/.keep\n╌", "build /.keep\n╌"),
      )),
  ],
  ["the dialog has closed", PERMISSION, (terminal) => (terminal.shown = CLOSED)],
  ["the host saw it close and open", PERMISSION, (terminal) => terminal.dialogsClosed++],
  ["only the agent's signal has changed", PERMISSION, (terminal) => (terminal.signalAt = 2)],
  ...["codex", "gemini-cli", "opencode"].map(twice),
])("no key is sent when %s between two looks", async ([, first, change]) => {
  const terminal = aTerminal(first);
  terminal.signalAt = 1;
  const { id, options } = await terminal.dialogs.read();
  change(terminal);
  const outcome = await terminal.dialogs.answer(id, { options: [options[0].label] });
  expect(outcome).toMatchObject({ type: "refused", reason: "not-open" });
  expect(terminal.keys).toEqual([]);
  expect((await terminal.dialogs.read())?.id).not.toBe(id);
});

test("Copilot is refused with Esc, since Enter does nothing on that option", async () => {
  const terminal = aTerminal(recordedScreen("copilot-shell-permission-40"), CLOSED);
  const label = "No, and tell Copilot what to do differently (Esc to stop)";
  expect(await terminal.answer(label)).toEqual({ type: "answered" });
  expect(terminal.keys).toEqual(["\x1b"]);
});

test("a dialog of Qwen Code's keeps its id at a resize that changes the tip, but not once a tool has run", async () => {
  const [wide, narrow] = ["wide", "narrow"].map((size) => recordedDialog(`qwen-code-resized-${size}`));
  const afterTool = edited(narrow, (screen) =>
    screen.replace("  ? Shell", "  ✓ Shell touch made\n  ? Shell"),
  );
  for (const [resized, isSame] of [
    [narrow, true],
    [afterTool, false],
  ] as const) {
    const terminal = aTerminal(wide);
    const id = await terminal.id();
    terminal.shown = resized;
    expect((await terminal.id()) === id).toBe(isSame);
  }
});

test("a question keeps its id when the row of its tool settles, but not when that row has an answer", async () => {
  const withRow = (row: string) =>
    edited(recordedScreen("kilo-question-coloured-80"), (screen) => screen.replace(/→.*1 question/, row));
  const terminal = aTerminal(withRow("⠙ Initializing snapshot…"));
  const id = await terminal.id();
  terminal.shown = withRow("→ 1 question");
  expect(await terminal.id()).toBe(id);
  terminal.shown = withRow("→ 1 answered");
  expect(await terminal.id()).not.toBe(id);
});

test("a notice that is printed over a question of trust does not make it another dialog", async () => {
  const trust = recordedScreen("copilot-trust-120");
  const terminal = aTerminal(trust, CLOSED);
  const id = await terminal.id();
  terminal.shown = edited(trust, (screen) => screen.replace("\n╭──", "\n ● MCP Servers reloaded\n╭──"));
  expect(terminal.shown.screen).toContain("reloaded\n╭");
  expect(await terminal.dialogs.answer(id, { options: ["Yes"] })).toEqual({ type: "answered" });
});

test("Gemini CLI has taken its trust once it says that it restarts, though the dialog stays", async () => {
  const trust = recordedScreen("gemini-cli-trust-120");
  const restarting = edited(
    trust,
    (screen) => `${screen.trimEnd()}\n Gemini CLI is restarting to apply the trust changes...\n`,
  );
  expect(await aTerminal(trust, restarting).answer("Trust folder (demo)")).toEqual({ type: "answered" });
});

test("an id is good for nothing after a restart", async () => {
  const terminal = aTerminal(PERMISSION);
  const id = await terminal.id();
  const restarted = terminal.restart();
  await restarted.read();
  expect(await restarted.answer(id, { options: ["Yes"] })).toMatchObject({ reason: "not-open" });
});

test.for([
  ["claude-code-plan-approval", 120, 40],
  ["cline-cli-question", 80, 40],
  ["cline-cli-shell-permission", 200, 80],
  ["codex-shell-permission", 200, 80],
  ["codex-plan-approval", 200, 80],
  ["copilot-question", 120, 80],
  ["copilot-trust", 120, 80],
  ["gemini-cli-question", 120, 40],
  ["gemini-cli-shell-permission", 200, 80],
  ["pi-extension-confirm", 200, 80],
  ["qwen-code-question", 120, 40],
  ["qwen-code-shell-permission", 200, 40],
] as const)("the id of %s survives a resize", async ([name, wide, narrow]) => {
  const terminal = aTerminal(recordedScreen(`${name}-${wide}`));
  const id = await terminal.id();
  terminal.shown = recordedScreen(`${name}-${narrow}`);
  expect(id).toMatch(/^dlg_/);
  expect(await terminal.id()).toBe(id);
});

test.for([
  [PERMISSION, { options: ["Ye"] }, "has no option"],
  [PERMISSION, { options: ["1"] }, "has no option"],
  [PERMISSION, { options: ["Yes", "No"] }, "only one option"],
  [PERMISSION, { options: [], text: "1" }, "takes no text"],
  [
    recordedScreen("qwen-code-shell-permission-40"),
    { options: ["Always allow run 'touch *'…"] },
    "Two options",
  ],
  [recordedScreen("claude-code-question-80"), { options: ["Type something else"] }, "needs a text"],
  [recordedScreen("claude-code-question-80"), { options: ["SQLite"], text: "fast" }, "takes no text"],
  [recordedScreen("claude-code-question-80"), { options: [], text: "one\rtwo" }, "one line"],
] as [RecordedScreen, { options: string[] }, string][])(
  "answer %# does not fit, and sends no key",
  async ([shown, answer, message]) => {
    const terminal = aTerminal(shown);
    const outcome = await terminal.dialogs.answer(await terminal.id(), answer);
    expect(outcome).toMatchObject({ reason: "bad-answer", message: expect.stringContaining(message) });
    expect(terminal.keys).toEqual([]);
  },
);

test("text is submitted only when the dialog shows its end, and nothing else", async () => {
  const question = recordedScreen("claude-code-question-80");
  const typed = (text: string) =>
    edited(pointingAt(3, question), (screen) => screen.replace("Type something else", text));
  for (const [shown, last] of [
    ["DuckDB", ENTER],
    ["DB", ENTER],
    ["Duck", "DuckDB"],
    ["DuckDB or", "DuckDB"],
    ["or DuckDB", "DuckDB"],
  ] as const) {
    const terminal = aTerminal(
      question,
      pointingAt(2, question),
      pointingAt(3, question),
      typed(shown),
      CLOSED,
    );
    await terminal.dialogs.answer(await terminal.id(), { options: [], text: "DuckDB" });
    expect(terminal.keys.at(-1)).toBe(last);
  }
});

test("a dialog behind a draft is shown as it is, with no options", async () => {
  const { dialogs } = aTerminal(recordedScreen("claude-code-shell-permission-with-draft-120"));
  expect(await dialogs.read()).toMatchObject({
    question: expect.stringContaining("Send or clear"),
    options: [],
    takesText: false,
  });
});

test("a request for permission that is announced before it is drawn is waited for", async () => {
  let looks = 0;
  const look = async () => ({
    ...(++looks <= 10 ? edited(CLOSED, (screen) => `${screen}\n  Waiting for permission…`) : PERMISSION),
    instance: "one",
    dialogsClosed: 0,
    profile: findProfile("claude-code"),
    hasProcess: true,
    reading: { state: "needs-input", reason: "permission" },
  });
  const { options } = await new AgentDialogs(look, { lookMs: 0, keyMs: 250, openMs: 0 }).read();
  expect(options[0].label).toBe("Yes");
});
