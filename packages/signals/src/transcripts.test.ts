import fs from "node:fs";
import { tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { readLastReply } from "./transcripts.ts";

const user = (content) => ({ type: "user", timestamp: new Date(0), message: { content } });
const assistant = (...content) => ({ type: "assistant", message: { id: "m", content } });
const text = (words) => ({ type: "text", text: words });
const CALL = { type: "tool_use", id: "t", name: "Bash", input: {} };
const RESULT = user([{ type: "tool_result", tool_use_id: "t", content: "ok" }]);

test.each([
  [
    [
      user("Go"),
      assistant(text("I will look."), CALL),
      RESULT,
      assistant(text("One.")),
      assistant(text("Two.")),
    ],
    "One.\n\nTwo.",
  ],
  [[user("Go"), assistant(text("I will look."), CALL)], undefined],
  [[user("Go"), assistant(text("Done.")), user("And again")], undefined],
])("the last reply is what came after the last prompt and the last tool: %#", (lines, expected) => {
  const file = `${tempDir()}/transcript.jsonl`;
  fs.writeFileSync(file, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  expect(readLastReply("claude", file)).toBe(expected);
});
