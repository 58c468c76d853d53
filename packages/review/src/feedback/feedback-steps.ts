/** Renders the last part of the feedback, which tells the agent what to do once it has made the changes. */
import { printableLine } from "@cueloop/schema";
import { howRevised, shellWord, waitCommand } from "@cueloop/schema/internal";
import { documentPath } from "../anchors/content.ts";
import type { ThreadRecord } from "../thread/record.ts";

/** The stored document's heading for these steps, which adapters look for. */
export const STEPS_HEADING = "## Reporting what you addressed";

/** Describes the agent or script that reads the feedback, so that it is told only the steps that it needs. */
export interface Reader {
  /** How the reader calls cueloop. A `sandboxed-shell` reaches the daemon only with the person's approval. */
  calls: "mcp" | "shell" | "sandboxed-shell";
  /** True when cueloop sees the reader's turn end, and so opens the next round and shows the closing message. */
  isWatched: boolean;
  /** True when cueloop can deliver the next verdict, so that the reader need not run `cueloop wait`. */
  isReachable: boolean;
}

export const SCRIPT_READER: Reader = { calls: "shell", isWatched: false, isReachable: false };

/** Returns paragraphs. Each command is an indented line that is ready to run once its words in capitals are filled in. */
export function renderSteps(
  record: ThreadRecord,
  reader: Reader,
  { hasComments }: { hasComments: boolean },
): string[] {
  const answering = hasComments ? howToAnswer(record, reader) : [];
  if (reader.isWatched && howRevised(record.source) !== "resubmitting") {
    const shown = "cueloop then opens the next round and shows the reviewer your closing message.";
    return [`${howToChange(record)}, and end your turn. ${shown}`, ...answering];
  }
  const steps =
    reader.calls === "mcp"
      ? submitByTool(record, reader, hasComments)
      : submitByCommand(record, reader, hasComments);
  return [...steps, ...answering, ...sandboxNote(reader)];
}

/** An approval ends the rounds, so no closing message is shown after it. */
export function stepsAfterApproval(record: ThreadRecord, reader: Reader): string[] {
  return [...howToAnswer(record, { ...reader, isWatched: false }), ...sandboxNote(reader)];
}

function sandboxNote({ calls }: Reader): string[] {
  const note = "Your sandbox blocks cueloop's commands, so ask for approval to run them outside it.";
  return calls === "sandboxed-shell" ? [note] : [];
}

function howToAnswer({ id }: ThreadRecord, { calls, isWatched }: Reader): string[] {
  const lead = "To answer an annotation or to say why you leave it,";
  if (calls === "mcp") return [`${lead} call cueloop's tool answer_comment.`];
  if (calls === "sandboxed-shell" && isWatched) return [`${lead} do so in your closing message.`];
  return [`${lead} run this:`, `    cueloop session reply ${id} ANNOTATION_ID "TEXT"`];
}

function isTakenAgain({ source }: ThreadRecord): boolean {
  return ["editing", "pushing"].includes(howRevised(source));
}

/** Returns undefined for text that came from stdin, because a file with the default name may be an unrelated one. */
function fileOf({ type, meta, source }: ThreadRecord): string | undefined {
  if (!source) return documentPath(type, meta);
  return "path" in source ? source.path : undefined;
}

function howToChange(record: ThreadRecord): string {
  const revisedBy = howRevised(record.source);
  if (revisedBy === "editing") return "Make the changes";
  if (revisedBy === "pushing") return "Make the changes, push them";
  const file = fileOf(record);
  return `Save the revised ${record.type} ${file === undefined ? "in a new FILE" : `as ${printableLine(file)}`}`;
}

function submitByTool(record: ThreadRecord, { isReachable }: Reader, hasComments: boolean): string[] {
  const file = isTakenAgain(record) ? "" : " and that file";
  const sentences = [
    `${howToChange(record)}, then call cueloop's tool submit_revision with the id ${record.id}${file}.`,
    hasComments ? "List in addressed only the comments that you addressed." : "",
    isReachable ? "Then end your turn." : "Then call wait_for_verdict.",
  ];
  return [sentences.filter(Boolean).join(" ")];
}

function submitByCommand(record: ThreadRecord, { isReachable }: Reader, hasComments: boolean): string[] {
  const file = fileOf(record);
  const content = isTakenAgain(record)
    ? ""
    : ` --content-file ${file === undefined ? "FILE" : shellWord(file)}`;
  const addressed = " Add --addressed with the ids of the comments that you addressed, with commas between.";
  return [
    `${howToChange(record)}, then run this.${hasComments ? addressed : ""}`,
    printableLine(`    cueloop session submit-revision ${record.id}${content} --view summary`),
    ...(isReachable
      ? ["Then end your turn. The next verdict comes to you as a message."]
      : [
          "Then wait for the next verdict. If this exits 124, run it again.",
          `    ${waitCommand(record.id)}`,
        ]),
  ];
}
