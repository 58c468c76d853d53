import { test } from "vitest";
import { aCueloop } from "../support/cueloop.ts";
import { BARE_NODE, over, report, timeCommands } from "./measure.ts";

test("a command, warm and cold", async (context) => {
  const { argv, env, text } = aCueloop();
  const id = await text(["plan", "-", "--no-tui"], { input: "# Plan\n\nDo it.\n" });
  const get = { argv: [...argv, "session", "get", id], env };

  const [node, warm] = await timeCommands([BARE_NODE, get], 100);
  report(context, { work: "Warm `session get`", ...over(warm, node, "N"), target: 1.5 });

  const [nodeAgain, cold] = await timeCommands([BARE_NODE, { ...get, before: [...argv, "daemon", "stop"] }]);
  report(context, { work: "First command, no daemon running", ...over(cold, nodeAgain, "N"), target: 5 });
});
