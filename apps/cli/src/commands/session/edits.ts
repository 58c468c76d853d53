/** The verbs that read and change the reviewer's side of a Thread: its working copy, its marks and its names. */
import { CueloopError } from "@cueloop/schema";
import { describeIssue, RejectionSchema } from "@cueloop/schema/internal";
import * as v from "valibot";
import { command, usageError, wholeNumber } from "../../command.ts";
import { printExactly, printJson } from "../../io/output.ts";
import { callMethod, CHANGE_FLAGS, printCall, ROLE_FLAGS } from "./call.ts";

export const content = command({
  summary: "Print the text under review, as it is and not as JSON",
  args: ["REVIEW"],
  flags: {
    revision: { value: "N", help: "an earlier revision" },
    "working-copy": { help: "with the reviewer's edits; for a diff, the patch that is left" },
    file: { value: "PATH", help: "only this file's part of a diff" },
    ...ROLE_FLAGS,
    json: { help: "print contentId and content, and with --file both sides of that file" },
  },
  examples: ["cueloop session content $id --working-copy | git apply --check"],
  async run({ flags, args: [id = ""] }) {
    const revision = flags.revision === undefined ? undefined : wholeNumber("--revision", flags.revision);
    const params = { id, revision, workingCopy: flags["working-copy"], path: flags.file };
    const text = await callMethod(flags, "session.content", params);
    if (text.content !== "" || flags.file === undefined)
      return flags.json ? printJson(text) : printExactly(text.content);
    throw new CueloopError("not_found", `This text has no change to ${flags.file}.`, {
      hint: "Name a file of a diff, by its path from the root of the repository.",
    });
  },
});

export const setWorkingCopy = command({
  summary: "Replace the reviewer's copy of the text; the agent gets the difference",
  args: ["REVIEW"],
  flags: {
    "content-file": { value: "FILE", help: "the edited text; stdin if left out" },
    clear: { help: "drop every edit" },
    ...CHANGE_FLAGS,
  },
  examples: ["cueloop session set-working-copy $id --content-file edited.md"],
  async run({ flags, args: [id = ""] }) {
    const { clear, "content-file": file } = flags;
    if (clear && file !== undefined)
      throw usageError("--clear takes no --content-file.", "Give one of them.");
    const workingCopy = clear
      ? undefined
      : await (await import("../../io/read-text.ts")).readText(file ?? "-");
    await printCall(flags, "session.setWorkingCopy", { id, workingCopy });
  },
});

export const cut = command({
  summary: "Cut a block out of a document",
  args: ["REVIEW", "BLOCK"],
  details: "BLOCK counts the blocks of the working copy, from 0.",
  flags: CHANGE_FLAGS,
  examples: ["cueloop session cut $id 3"],
  run: ({ flags, args: [id = "", block = ""] }) =>
    printCall(flags, "session.cutBlock", { id, blockIndex: wholeNumber("BLOCK", block) }),
});

export const restore = command({
  summary: "Put a cut block back",
  args: ["REVIEW", "BLOCK"],
  details: "BLOCK counts the blocks of the submitted text, from 0.",
  flags: {
    line: { value: "N", help: "before this line of the working copy; the end if left out" },
    ...CHANGE_FLAGS,
  },
  examples: ["cueloop session restore $id 3 --line 7"],
  run: ({ flags, args: [id = "", block = ""] }) =>
    printCall(flags, "session.restoreBlock", {
      id,
      baseBlockIndex: wholeNumber("BLOCK", block),
      line: flags.line === undefined ? undefined : wholeNumber("--line", flags.line),
    }),
});

const REJECTIONS = `'[{"path":"src/cache.ts","hunkIndex":0}]'`;

export const curate = command({
  summary: "Reject hunks of a diff, or single changes in them",
  args: ["REVIEW"],
  flags: {
    rejections: {
      value: "JSON",
      help: "every {path, hunkIndex, changeIndex?}, counted from 0; [] clears them",
    },
    basis: {
      value: "BASIS",
      choices: ["files", "patch"],
      help: "whose hunks are counted; the whole files' by default",
    },
    ...CHANGE_FLAGS,
  },
  examples: [`cueloop session curate $id --rejections ${REJECTIONS}`],
  run({ flags, args: [id = ""] }) {
    const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), v.array(RejectionSchema)), flags.rejections);
    if (!parsed.success) {
      const cause =
        flags.rejections === undefined
          ? "is needed"
          : `is no list of rejections: ${describeIssue(parsed.issues[0])}`;
      throw usageError(`--rejections ${cause}.`, `For example: --rejections ${REJECTIONS}`);
    }
    return printCall(flags, "session.curate", { id, rejections: parsed.output, basis: flags.basis });
  },
});

export const setViewed = command({
  summary: "Mark files as viewed; with none, clear every mark",
  args: ["REVIEW", "[PATH…]"],
  flags: { not: { help: "take the mark off these files" }, ...CHANGE_FLAGS },
  examples: ["cueloop session set-viewed $id src/auth.ts src/cache.ts"],
  run: ({ flags, args: [id = "", ...viewedPaths] }) =>
    printCall(flags, "session.setViewed", { id, viewedPaths, viewed: !flags.not }),
});

export const setTitle = command({
  summary: "Rename a review; an empty title clears it",
  args: ["REVIEW", "TITLE"],
  flags: CHANGE_FLAGS,
  examples: ['cueloop session set-title $id "Cache rewrite"'],
  run: ({ flags, args: [id = "", title = ""] }) => printCall(flags, "session.setTitle", { id, title }),
});

export const nameSelf = command({
  summary: "Say how an author is to be shown",
  args: ["REVIEW", "NAME"],
  flags: CHANGE_FLAGS,
  examples: ['cueloop session name-self $id "Security review" --role agent --author security'],
  run({ flags, args: [id = "", name = ""] }) {
    if (!flags.author)
      throw usageError("A name needs --author.", "Give the id that its comments are written under.");
    return printCall(flags, "session.setParticipantName", { id, author: flags.author, name });
  },
});

export const refreshDiff = command({
  summary: "Take a diff again now, within its round",
  args: ["REVIEW"],
  flags: ROLE_FLAGS,
  examples: ["cueloop session refresh-diff $id"],
  run: ({ flags, args: [id = ""] }) => printCall(flags, "session.refreshDiff", { id }),
});
