/** An agent's own remarks on the files that it submits. */
import type { DaemonClient } from "@cueloop/client";
import { CueloopError } from "@cueloop/schema";
import { describeIssue } from "@cueloop/schema/internal";
import * as v from "valibot";
import { nameOf, readText } from "../../io/read-text.ts";

const NoteSchema = v.object({ path: v.string(), body: v.string() });
type Note = v.InferOutput<typeof NoteSchema>;

export async function readNotes(file: string): Promise<Note[]> {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), v.array(NoteSchema)), await readText(file));
  if (parsed.success) return parsed.output;
  throw new CueloopError(
    "invalid_params",
    `${nameOf(file)} is no list of notes: ${describeIssue(parsed.issues[0])}`,
    {
      hint: 'Write it as [{"path": "src/cache.ts", "body": "Why it changed"}].',
    },
  );
}

/** Their ids follow from their order, so adding them again after a retry adds none. */
export async function addNotes(client: DaemonClient, id: string, notes: Note[]): Promise<void> {
  for (const [index, { path, body }] of notes.entries()) {
    const annotation = { id: `a_note${index + 1}`, kind: "note", anchor: { quote: path }, body };
    await client.call("session.annotate", { id, annotation, view: "summary" });
  }
}
