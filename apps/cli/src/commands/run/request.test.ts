import { builtInProfiles, commandName } from "@cueloop/agents";
import { expect, test } from "vitest";
import { FLAGS } from "./request.ts";

test("--agent offers each built-in agent that can be driven: add a new one to AGENTS in request.ts", () => {
  expect(FLAGS.agent.offers).toEqual(builtInProfiles.filter(({ run }) => run).map(commandName));
});
