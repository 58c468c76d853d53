/** Each reader of other people's text that we wrote, with the pieces that its format is made of. */
import { builtInProfiles, mergeProfiles, readAgent } from "@cueloop/agents";
import { parseDuration } from "@cueloop/config/internal";
import { decodeBytes } from "@cueloop/git";
import { FrameDecoder } from "@cueloop/protocol";
import { printable } from "@cueloop/schema";
import { parsePaneId } from "@cueloop/schema/internal";
import { source } from "./fuzz.ts";

const review = await source("packages/review/src/internal");
const { aDiff, aPlan, aThread, at, comment, feedback } = await source("packages/review/test/builders");
const { parseListing } = await source("packages/tmux/src/listing");
const { maskSecrets } = await source("packages/agent-terminal/src/mask-secrets");
const { readReply } = await source("packages/driver/src/command/sentinel");
const { parseInput } = await source("packages/tui/src/terminal/input");
const { readMarkdown } = await source("packages/view-model/src/markdown/markdown");
const { patchSections } = await source("packages/view-model/src/content/patch-files");
const { splitWords } = await source("apps/cli/src/commands/run/split-words");

const COMMON = [" ", "\n", "\r\n", "\t", "a", "0", "/", "\\"];
const MARKDOWN = [...COMMON, ..."#>-*_`|:[]()<".split(""), "```\n", "# ", "- ", "1. ", "> ", "|-|\n", "\n\n"];
const PATCH = [
  COMMON,
  ["diff --git a/f b/f\n", "diff --git ", "--- a/f\n", "+++ b/f\n", "--- ", "+++ ", "Index: ", '"', "\x1b["],
  ["@@ -1 +1 @@\n", "@@ -0,0 +1,2 @@\n", "@@ ", "-a\n", "+b\n", " c\n", "\\ No newline at end of file\n"],
  ["rename from ", "rename to ", "new file mode 100644\n", "Binary files ", " and ", " b/", "index "],
].flat();
const SCREEN = [
  ...COMMON,
  ..."─│❯›⏺✻…(·".split(""),
  "\x1b[",
  "\x1b]",
  "\x1b[2m",
  ";",
  "1. Yes\n",
  "───\n",
  "esc ",
];

export const A_PATCH = `diff --git a/f b/f
index 1111111..2222222 100644
--- a/f
+++ b/f
@@ -1,3 +1,3 @@
 a
-b
+B
 c
diff --git "a/t\\tab" b/new
similarity index 100%
rename from "t\\tab"
rename to new
`;

function drawMarkdown(text: string) {
  return readMarkdown(review.splitLines(text)).map(
    (prose) => prose?.form.styled?.() ?? prose?.form.table?.rows(),
  );
}

interface Reader {
  tokens: string[];
  /** A good text, to damage. */
  sample: string;
  read: (text: string) => unknown;
}

export const READERS: Record<string, Reader> = {
  frames: {
    tokens: [...COMMON, ...'{}[]",:'.split(""), '\\"', "é"],
    sample: '{"id":1,"method":"daemon.ping","params":{"a":["b"]}}\n',
    read: (text) => new FrameDecoder(2 ** 24, { checksShape: true }).push(Buffer.from(`${text}\n`)),
  },
  "a patch": {
    tokens: PATCH,
    sample: A_PATCH,
    read: (text) =>
      review.parsePatch(review.normalisePatch(text, "It")).map(({ hunks }) => hunks.map(review.hunkLines)),
  },
  "a patch on the screen": {
    tokens: PATCH,
    sample: A_PATCH,
    read: (text) => patchSections(text, true).map((section) => section.parsed()),
  },
  "a plan": {
    tokens: MARKDOWN,
    sample: "# Plan\n\n- one\n- two\n\n```js\nx\n```\n",
    read: (text) => [
      feedback(comment(aThread(aPlan(text)), { quote: "- two" })),
      review.compareBlocks(text, `${text}\n\nmore`),
    ],
  },
  "Markdown on the screen": {
    tokens: MARKDOWN,
    sample: "# Plan\n\n> - [ ] *one* [a](b)\n\n| a | b |\n|-|:-:|\n| c | d |\n",
    read: drawMarkdown,
  },
  "a comment": {
    tokens: [...COMMON, "`", "```\n", "```suggestion\n", "/fix ", "-"],
    sample: "Do /fix `x`\n```suggestion\nb\n```\n",
    read: (body) => [
      feedback(comment(aThread(aDiff({ f: [["a"], ["b"]] })), { body, location: at("f", 1) })),
      review.withSuggestion(body, "x"),
    ],
  },
  "tmux's listing": {
    tokens: [...COMMON, "@T/", "@T.\n", "pane@T.\n", "client@T.\n", "@T:1\n", "%1@T/", "\\$"],
    sample: "%1@T/12@T/0@T/pane@T.\nc@T/tty@T/client@T.\n9@T/1@T/3.4@T/server@T.\nscreen\n@T:1\n",
    read: (text) => parseListing("@T", text),
  },
  "an agent's screen": {
    tokens: SCREEN,
    sample: "⏺ Done.\n\n✻ Worked for 3s\n\n──────\n❯ \x1b[2mTry it\x1b[0m\n──────\n  ? for shortcuts\n",
    read: (screen) =>
      builtInProfiles
        .slice(0, 5)
        .map(({ identity }) =>
          readAgent({ screen, title: screen.slice(0, 4096), command: identity.commands[0] }),
        ),
  },
  "a reply on a terminal": {
    tokens: [...SCREEN, "CUELOOP_END_", "n1", "n1 with nothing between them.)"],
    sample: "> hi n1 with nothing between them.)\n⏺ Hello\nCUELOOP_END_n1\n",
    read: (text) => readReply("n1", "", text),
  },
  "a Profile's pattern": {
    tokens: [...COMMON, ..."()[]{}*+?|^$.".split(""), "(?:", "\\p{", "{1,"],
    sample: "^(a|b)+ [x-z]{1,3}$",
    read: (pattern) => mergeProfiles({ mine: { identity: { commands: ["mine"], titles: [pattern] } } }),
  },
  keys: {
    tokens: [...COMMON, "\x1b", "\x1b[", "\x1b[<", ";", ":", "M", "u", "~"],
    sample: "\x1b[<0;12;3M",
    read: parseInput,
  },
  "--command": { tokens: [...COMMON, "'", '"', '\\"'], sample: `sh -c 'a b' "c\\"d"`, read: splitWords },
  "a duration": {
    tokens: [...COMMON, ".", "1", "ms", "h"],
    sample: "1h30m",
    read: (text) => parseDuration("It", text, "s"),
  },
  "a Pane's id": { tokens: [...COMMON, "%", "1", "tmux:"], sample: "cueloop://1/2/03", read: parsePaneId },
  "an excerpt's secrets": {
    tokens: [...COMMON, "token=", "Bearer ", "://", ":", "@", "sk-", "eyJ", "A1", "-", "[redacted]"],
    sample: "https://me:pw@host token=abcdef123 Bearer abc123def456",
    // An excerpt is cut far shorter than this before it is masked.
    read: (text) => maskSecrets(text.slice(0, 1000)),
  },
  "bytes of any encoding": {
    tokens: [...COMMON, "\x80", "\xc3", "\xe2\x82", "\xf0\x9f", "\xff", "\x1b"],
    sample: "caf\xc3\xa9 caf\xe9\r\n",
    read: (text) => printable(decodeBytes(Buffer.from(text, "latin1"))),
  },
};

/** The sample, with one piece repeated at some place in it until it is about `chars` long. */
export const pumped = (sample: string, offset: number, piece: string, chars: number) =>
  sample.slice(0, offset) + piece.repeat(chars / piece.length) + sample.slice(offset);
