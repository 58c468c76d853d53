/** Asks jj about commits. The templates call only methods, which the user's template aliases cannot replace. */
import { jj, type JjView } from "./run-jj.ts";

export interface JjCommit {
  id: string;
  changeId: string;
  parents: string[];
  /** The first line of the description. */
  subject: string;
  isWorkingCopy: boolean;
  hasConflicts: boolean;
  isDivergent: boolean;
  isHidden: boolean;
}

const COMMIT_FIELDS = [
  "self.commit_id()",
  "self.change_id()",
  'self.parents().map(|cueloop_parent| cueloop_parent.commit_id()).join(" ")',
  "self.current_working_copy()",
  "self.conflict()",
  "self.divergent()",
  "self.hidden()",
  "self.description().first_line()",
];
const EVOLUTION_FIELDS = [
  "self.commit().change_id()",
  'self.predecessors().map(|cueloop_earlier| cueloop_earlier.change_id()).join(" ")',
];
/** A change that was squashed is looked for in the history of this many of the newest commits. */
const MAX_SEARCHED_COMMITS = 50;
const MAX_SEARCHED_OPERATIONS = 1_000;

/** Runs one of jj's log commands, and returns the given fields of each entry. Only the last may hold a tab. */
export async function readLog(view: JjView, args: string[], fields: string[]): Promise<string[][]> {
  const template = `${fields.join(' ++ "\\t" ++ ')} ++ "\\n"`;
  const output = await jj(view, [...args, "--no-graph", `--template=${template}`]);
  return output
    .split("\n")
    .slice(0, -1)
    .map((line) => line.split("\t"));
}

export const splitWords = (text: string) => text.split(" ").filter(Boolean);

/** Returns the commits of a revset, children before their parents. */
export async function listCommits(view: JjView, revset: string): Promise<JjCommit[]> {
  const entries = await readLog(view, ["log", `--revisions=${revset}`], COMMIT_FIELDS);
  return entries.map(
    ([id = "", changeId = "", parents = "", current, conflict, divergent, hidden, ...subject]) => ({
      id,
      changeId,
      parents: splitWords(parents),
      subject: subject.join(" ").trim(),
      isWorkingCopy: current === "true",
      hasConflicts: conflict === "true",
      isDivergent: divergent === "true",
      isHidden: hidden === "true",
    }),
  );
}

/** Returns undefined when the workspace has been forgotten, or did not yet exist at this operation. */
export async function readWorkingCopy(view: JjView): Promise<JjCommit | undefined> {
  return (await listCommits(view, "present(@)"))[0];
}

/** Returns the working copy as it was at that second since the epoch, or undefined if jj's log does not have it. */
export async function readWorkingCopyAt(view: JjView, seconds: number): Promise<JjCommit | undefined> {
  const fields = ["self.id()", 'self.time().end().format("%s")'];
  const entries = await readLog(view, ["operation", "log", `--limit=${MAX_SEARCHED_OPERATIONS}`], fields);
  const [operation] = entries.find(([, endedAt]) => Number(endedAt) <= seconds) ?? [];
  return operation ? readWorkingCopy({ ...view, operation }) : undefined;
}

/** Returns the changes that a change has been squashed into, the nearest first. */
export async function findSuccessors(view: JjView, changeId: string): Promise<string[]> {
  const revset = `--revisions=latest(mutable(), ${MAX_SEARCHED_COMMITS})`;
  const entries = await readLog(view, ["evolog", revset], EVOLUTION_FIELDS);
  const found = new Set([changeId]);
  // A Set's iterator also visits what is added meanwhile.
  for (const earlier of found)
    for (const [later = "", predecessors = ""] of entries)
      if (predecessors.includes(earlier)) found.add(later);
  return [...found].slice(1);
}

/** jj's root commit has no files and is not in git. Returns undefined for it, and any other id as it is. */
export const gitCommitOf = (id: string | undefined) => (id && /[^0]/.test(id) ? id : undefined);

export const shortId = (id: string) => id.slice(0, 8);
