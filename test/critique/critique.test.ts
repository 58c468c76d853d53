import { expect, test } from "vitest";
import { aCritic, FINDING, reply } from "./critic.ts";

test("a critic's findings wait for the person, and only an accepted one is sent", async () => {
  const critic = aCritic();
  const id = await critic.open();
  const naming = { ...FINDING, line: 3, severity: "low", body: "An odd name." };
  const { code, stdout } = await critic.critique(id, reply(naming, FINDING));
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/^f2 {2}high {2}a.ts:2\n[^]*2 findings to decide/),
  ]);

  const client = await critic.connect();
  await client.call("session.acceptFinding", { id, findingId: "f2" });
  const { message } = await client.call("session.sendMessage", { id, outcome: "changes_requested" });
  expect(message.body).toContain(FINDING.body);
  expect(message.body).not.toContain(naming.body);
});
