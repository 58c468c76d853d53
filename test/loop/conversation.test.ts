/** What goes back and forth between a verdict and the next round. */
import fs from "node:fs";
import { expect, test } from "vitest";
import { aLoop } from "./loop.ts";

const fileIn = (prompt) => /^ {4}cat (\S+)$/m.exec(prompt)[1];

test("a comment after the verdict is one more Message, typed once, also across a crash", async () => {
  const { cueloop, agent, id, requestChanges, reaches } = await aLoop();
  const annotate = (body) => cueloop.text(["session", "annotate", id, "--file", "cache.ts", "--body", body]);
  await annotate("First thought");
  await requestChanges("@work");
  await reaches({ delivered: true });
  await annotate("Second thought");
  await reaches({ unsentComments: 1 });
  await requestChanges("");
  await cueloop.killDaemon();
  agent.release();
  await reaches({ delivered: true, aftermath: "unchanged" });
  expect(agent.recorded("prompt").map((prompt) => prompt.match(/\w+ thought/g))).toEqual([
    ["First thought"],
    ["Second thought"],
  ]);
  const again = await cueloop.run(["session", "send-message", id, "--outcome", "changes_requested"]);
  expect(again).toMatchObject({ code: 1, stderr: expect.stringContaining("nothing is new") });
});

test("an approval that is taken back before it arrives reaches the agent in one prompt with that", async () => {
  const { cueloop, agent, id, requestChanges, reaches, waitsFor } = await aLoop();
  agent.prompt("@work");
  await agent.shows("esc to interrupt");
  await cueloop.text(["session", "send-message", id, "--outcome", "approved"]);
  await requestChanges("I missed a thing");
  await waitsFor("busy");
  agent.release();
  await reaches({ delivered: true, aftermath: "unchanged" });
  expect(agent.recorded("prompt").slice(1)).toEqual([
    expect.stringMatching(/Approved[^]*taken back their approval[^]*I missed a thing/),
  ]);
});

test("the agent answers with the feedback's own command and no revision, and its closing message is kept", async () => {
  const { cueloop, agent, repo, id, requestChanges, reaches } = await aLoop();
  await cueloop.text(["session", "annotate", id, "--file", "cache.ts", "--line", "1", "--body", "Why null?"]);
  await requestChanges("@say Nothing needed changing.");
  await reaches({ aftermath: "unchanged" });
  const [prompt] = agent.recorded("prompt");
  const [, comment] = /annotation id: (\w+)/.exec(prompt);
  const [, words] = /^ {4}cueloop (.*) ANNOTATION_ID "TEXT"$/m.exec(prompt);
  await cueloop.text([...words.split(" "), comment, "The callers want it."]);
  await reaches({ revision: 1, status: "resolved", agentReplied: true });

  agent.prompt("@work @say I have changed it after all.");
  await agent.shows("esc to interrupt");
  repo.write({ "cache.ts": "return 0;\n" });
  agent.release();
  await reaches({ revision: 2 });
  expect(await cueloop.json(["session", "get", id, "--view", "discussion"])).toMatchObject({
    annotations: [{ body: "Why null?" }, { author: "agent", body: "The callers want it." }],
    rounds: [
      { closingMessage: { text: "Nothing needed changing.", from: "screen" } },
      { closingMessage: { text: "I have changed it after all." } },
    ],
  });
});

test("long feedback is typed in short, and its file goes when the Thread does", async () => {
  const { cueloop, agent, id, requestChanges, reaches } = await aLoop();
  const body = `${"All of this matters. ".repeat(1000)}The end.`;
  await cueloop.text(["session", "annotate", id, "--whole-review", "--body", body]);
  await requestChanges("");
  await reaches({ delivered: true });
  const [prompt] = agent.recorded("prompt");
  expect(prompt.length).toBeLessThanOrEqual(8000);
  expect(fs.readFileSync(fileIn(prompt), "utf8")).toContain(body);
  await cueloop.text(["session", "delete", id]);
  expect(fs.existsSync(fileIn(prompt))).toBe(false);
});

test("a tab, which typing does not keep, is there byte for byte in a file that the prompt names", async () => {
  const { cueloop, agent, id, requestChanges, reaches } = await aLoop();
  const body = "```suggestion\n\tcc -O2 a.c\n```";
  await cueloop.text(["session", "annotate", id, "--file", "cache.ts", "--line", "1", "--body", body]);
  await requestChanges("");
  await reaches({ delivered: true });
  expect(fs.readFileSync(fileIn(agent.recorded("prompt")[0]), "utf8")).toContain(body);
});
