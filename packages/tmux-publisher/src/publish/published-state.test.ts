import { expect, test, vi } from "vitest";
import { PublishedStateHandle } from "./published-state.ts";

const AT = "2026-01-05T09:30:00.000Z";
const NOW = Date.parse(AT);

const aPane = (number, fields = {}) => ({
  id: `%${number}`,
  instance: `run ${number}`,
  agent: { kind: "codex", label: "Codex" },
  panePid: 100,
  state: "running",
  composer: "empty",
  cwd: "/shop/api",
  workspaceLabel: "api",
  sessionId: "$1",
  sessionName: "work",
  windowId: "@7",
  windowName: "api",
  inView: false,
  excerptRedacted: false,
  lastSeenAt: AT,
  lastChangedAt: AT,
  stateChangedAt: AT,
  ...fields,
});

function aHandle(panes, ilmari = false) {
  const handle = new PublishedStateHandle({ ilmari, refreshMs: 1000, tmuxArgv: ["tmux"] });
  const publish = (next) => handle.publish({ panes: next, warnings: [], observedAt: NOW });
  publish(panes);
  return { handle, publish };
}

const every = [
  aPane(1, { state: "gone" }),
  aPane(2),
  aPane(10),
  aPane(3, { state: "unknown" }),
  aPane(4, { state: "done", reason: "exited" }),
  aPane(5, { state: "needs-input", reason: "plan" }),
  aPane(6, { state: "done", reason: "turn-ended" }),
];

test("lists the most urgent first, then the highest number, each with what to do next", () => {
  const { items } = aHandle(every).handle.current.list();
  expect(items.map(({ id, next }) => [id, next.intent, next.argv?.at(-1) ?? next.after_ms])).toEqual([
    ["%5", "inspect", "-80"],
    ["%6", "result", "-200"],
    ["%4", "result", "-200"],
    ["%3", "inspect", "-120"],
    ["%10", "wait", 1000],
    ["%2", "wait", 1000],
    ["%1", "cleanup", undefined],
  ]);
});

test("standing in for ilmari, an agent at its prompt needs input and only an exited one is done", () => {
  const { current } = aHandle(every, true).handle;
  expect(current.list().items.slice(0, 3)).toMatchObject([
    { resource: "ilmari://1/7/6", state: "needs-input", next: { intent: "inspect" } },
    { id: "%5", state: "needs-input" },
    { id: "%4", state: "done" },
  ]);
  expect(current.detail("6").item.status).toBe("waiting-input");
  expect(current.pane("6").state).toBe("done");
});

test("the detail has the contract's commands, and is stale past its time to live", () => {
  const { current } = aHandle([aPane(12)]).handle;
  const { item, ...envelope } = current.detail("cueloop://9/9/12", NOW + 3000);
  expect(envelope).toMatchObject({ resource: "cueloop://1/7/12", ttl_ms: 3000, stale: false, warnings: [] });
  expect(item.activity.inactive_ms).toBe(3000);
  expect(
    item.commands.map((command) => [command.intent, (command.argv ?? command.argv_prefix).join(" ")]),
  ).toEqual([
    ["focus", "tmux switch-client -t $1 ; select-window -t @7 ; select-pane -t %12"],
    ["inspect", "tmux capture-pane -p -J -t %12 -S -80"],
    ["result", "tmux capture-pane -p -J -t %12 -S -200"],
    ["send-input", "tmux send-keys -t %12"],
  ]);
  expect([current.detail("12", NOW + 3001).stale, current.list(NOW + 3001).stale]).toEqual([true, true]);
});

const figures = { agent_cpu_tenths_percent: 1, agent_memory_kib: 1, subtask_count: 0 };

test.each([
  [
    { lastSeenAt: "later", lastChangedAt: "later", process: { ...figures, agent_cpu_tenths_percent: 9 } },
    [],
    [],
  ],
  [{ inView: true }, [], ["%1"]],
  [{ excerpt: "new" }, ["cueloop://1/7/1"], ["%1"]],
  [{ process: { ...figures, subtask_count: 1 } }, ["cueloop://1/7/1"], ["%1"]],
  [{ state: "done" }, ["cueloop://list", "cueloop://1/7/1"], ["%1"]],
])("%j changes %j", (fields, changedUris, changedIds) => {
  const { handle, publish } = aHandle([aPane(1, { process: figures }), aPane(2)]);
  const change = publish([aPane(1, { process: figures, ...fields }), aPane(2)]);
  expect(change).toMatchObject({ changedUris, changedIds, uriSetChanged: false });
  expect(handle.current.revision).toBe(changedUris.length > 0 ? 2 : 1);
});

test("a Pane that leaves the list is a changed resource, and a new agent has no state to come from", () => {
  const { publish } = aHandle([aPane(1), aPane(2)]);
  expect(publish([aPane(2, { instance: "another" })])).toMatchObject({
    changedUris: ["cueloop://list", "cueloop://1/7/2", "cueloop://1/7/1"],
    uriSetChanged: true,
    transitions: [{ from: undefined, to: "running" }],
  });
});

test("a listener that throws does not silence the next", () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementationOnce(() => {});
  const { handle, publish } = aHandle([]);
  const next = vi.fn();
  handle.subscribe(() => JSON.parse(""));
  handle.subscribe(next);
  publish([aPane(1)]);
  expect(next).toHaveBeenCalledOnce();
  expect(warn).toHaveBeenCalledOnce();
});
