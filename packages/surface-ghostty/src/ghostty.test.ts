import { aFakeGhostty, tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { GhosttyThreadSurfaceStore, isInGhostty, showInGhostty } from "./index.ts";

const request = { threadId: "ses_1", argv: ["cueloop", "ses_1"], cwd: '/a "b" & c', label: "Plan" };

async function aSurface() {
  const ghostty = await aFakeGhostty();
  const handles = new GhosttyThreadSurfaceStore(tempDir());
  const show = (mode = "tab", env = ghostty.env) => showInGhostty(request, { mode, handles, env });
  return { ghostty, handles, show };
}

test("a shell that sets no title gets the command too", async () => {
  const { ghostty, show } = await aSurface();
  ghostty.shellSetsNoTitle = true;
  expect(await show("tab")).toBe("opened");
  expect(ghostty.terminals[1].entered).toEqual([expect.stringContaining("cueloop ses_1")]);
});

test.for(["tab", "pane", "window"])("opens a %s once its shell is up", async (mode) => {
  const { ghostty, handles, show } = await aSurface();
  expect(await show(mode)).toBe("opened");
  const [first, made] = ghostty.terminals;
  expect(made).toMatchObject({ madeAs: mode, entered: [` cd '/a "b" & c'; exec env cueloop ses_1`] });
  expect([handles.get("ses_1"), ghostty.focused, first.entered]).toEqual([
    { terminalId: made.id },
    made.id,
    [],
  ]);
});

test.for(["tab", "pane", "window"])(
  "a %s in the background leaves the keyboard where it was",
  async (mode) => {
    const { ghostty, handles } = await aSurface();
    const before = { focused: ghostty.openTab().id, frontApplication: "Macintosh HD:Applications:Mail.app:" };
    Object.assign(ghostty, before);
    for (const outcome of ["opened", "focused"]) {
      const shown = await showInGhostty(
        { ...request, background: true },
        { mode, handles, env: ghostty.env },
      );
      expect({ shown, ...ghostty }).toMatchObject({ shown: outcome, ...before });
    }
    expect(ghostty.terminals.slice(2)).toMatchObject([{ madeAs: mode, entered: [expect.any(String)] }]);
  },
);

test("two callers at once open one, and one that was closed is opened again", async () => {
  const { ghostty, show } = await aSurface();
  expect((await Promise.all([show(), show()])).toSorted()).toEqual(["focused", "opened"]);
  expect(ghostty.terminals.splice(0)).toHaveLength(2);
  expect(await show()).toBe("opened");
  expect(ghostty.terminals).toMatchObject([{ madeAs: "window" }]);
});

test("types nothing when the person opens a tab at the same moment", async () => {
  const { ghostty, show } = await aSurface();
  ghostty.onOpen = () => ghostty.openTab();
  await expect(show()).rejects.toThrow("nothing was typed");
  expect(ghostty.terminals.flatMap(({ entered }) => entered)).toEqual([]);
});

test("closes a terminal that refuses input, and releases its claim", async () => {
  const { ghostty, handles, show } = await aSurface();
  ghostty.fault = { statement: "input text", number: -10000 };
  await expect(show("pane")).rejects.toThrow("started no shell");
  expect([ghostty.terminals.length, handles.claim("ses_1")]).toEqual([1, true]);
});

test("says what to do without permission, with an old Ghostty, and off macOS", async () => {
  const { ghostty, show } = await aSurface();
  ghostty.fault = { statement: "", number: -1743 };
  await expect(show()).rejects.toMatchObject({ hint: expect.stringContaining("Automation") });
  ghostty.version = "1.2.3";
  await expect(show()).rejects.toMatchObject({
    code: "surface_unavailable",
    hint: expect.stringContaining("1.3"),
  });
  await expect(show("tab", { PATH: tempDir() })).rejects.toMatchObject({ code: "surface_unavailable" });
});

test("a terminal that embeds Ghostty is not Ghostty", () => {
  const env = { TERM_PROGRAM: "ghostty" };
  const others = [
    { __CFBundleIdentifier: "com.example.app" },
    { CMUX_SURFACE_ID: "1" },
    { TERM_PROGRAM: "tmux" },
  ];
  expect([{}, ...others].map((more) => isInGhostty({ ...env, ...more }))).toEqual([
    true,
    false,
    false,
    false,
  ]);
});
