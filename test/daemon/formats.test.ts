/** Homes that earlier versions wrote. They are never changed: a new format gets a folder of its own. */
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { writeHome } from "../fixtures/write-home.ts";
import { aCueloop } from "../support/cueloop.ts";

const FIXTURES = fileURLToPath(new URL("../fixtures", import.meta.url));
const { NEW_FIXTURE } = process.env;

test.runIf(NEW_FIXTURE)("this version writes a fixture", async () => {
  expect(fs.readdirSync(FIXTURES)).not.toContain(NEW_FIXTURE);
  await writeHome(`${FIXTURES}/${NEW_FIXTURE}`);
});

const names = fs.readdirSync(FIXTURES).filter((name) => name.startsWith("format-"));

test.each(
  names.flatMap((name) => [
    [name, "as it is"],
    [name, "with nothing derived"],
  ]),
)("a home in %s, %s, gives the answers that it gave then, and can be worked in", async (name, how) => {
  const { dir, paths, connect } = aCueloop();
  fs.cpSync(`${FIXTURES}/${name}/home`, paths.home, { recursive: true });
  if (how !== "as it is") fs.rmSync(`${paths.store}/derived`, { recursive: true });
  // Its verdicts only get older.
  fs.mkdirSync(`${dir}/.config/cueloop`, { recursive: true });
  fs.writeFileSync(`${dir}/.config/cueloop/config.toml`, "[cleanup]\nperiod_days = 0\n");

  const client = await connect();
  const answers = JSON.parse(fs.readFileSync(`${FIXTURES}/${name}/answers.json`, "utf8"));
  for (const { method, params, requestKey, result } of answers)
    expect(await client.call(method, params, { requestKey }), method).toMatchObject(result);

  for (const { id, artifact, revisions } of await client.call("session.list", {})) {
    const revised = await client.call("session.submitRevision", { id, content: `${artifact.content}\n` });
    expect(revised.revisions).toHaveLength(revisions.length + 1);
  }
  expect(fs.readdirSync(paths.store)).not.toContain("damaged");
});
