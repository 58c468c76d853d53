import path from "node:path";
import { aRepo, needsGit } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aSharedTree, filesOf } from "./shared-tree.ts";

test("a file that the settings in GIT_CONFIG_GLOBAL ignore is not among an agent's changes", async () => {
  needsGit("2.32");
  const settings = aRepo();
  settings.write({ ignore: ".env\n", config: `[core]\nexcludesFile = ${settings.dir}/ignore\n` });
  const env = { GIT_CONFIG_GLOBAL: path.join(settings.dir, "config") };
  const agent = await aSharedTree({ a: "a\n" }, { env }).agent();
  await agent.turn("@write .env secret\n@write b b");
  expect(filesOf((await agent.turns())[0])).toEqual(["b +1 -0"]);
});
