/** Makes the Artifact that a command is to submit, from git, a file or stdin. */
import fs from "node:fs";
import path from "node:path";
import { captureDiff, decodeBytes, fetchPullRequest, locateDiff, readWorkspace } from "@cueloop/git";
import { MAX_REQUEST_BYTES } from "@cueloop/protocol";
import { encodeWithAttached } from "@cueloop/protocol/internal";
import { normalisePatch, pinnedSource } from "@cueloop/review/internal";
import {
  type Artifact,
  CueloopError,
  type DiffSpec,
  type OldFile,
  type Source,
  type SubmittedArtifact,
  type ThreadDiscussion,
  type Workspace,
} from "@cueloop/schema";
import { decodeText } from "@cueloop/schema/internal";
import { warn } from "../output.ts";
import { nameOf, notText, readBytes, readText } from "../read-text.ts";

type Text = Pick<SubmittedArtifact, "content" | "oldFiles">;

/** What a request has room for, besides its workspace, its title and the like. */
const MAX_TEXT_BYTES = MAX_REQUEST_BYTES - 2 ** 20;
/** JSON writes a control character, or a byte that is not UTF-8, as `\u0000`. */
const MAX_BYTES_PER_UNIT = 6;
/** The keys and punctuation that a request spends on one file. */
const BYTES_PER_FILE = 128;

const byteLength = (text: string) => Buffer.byteLength(text);

/** A diff from git as a Thread opens it. `request` is as typed in `cwd`. */
export async function openDiff(cwd: string, request: DiffSpec = { staged: false, base: false, paths: [] }) {
  const { repoRoot, spec } = await locateDiff(cwd, request);
  let reading: Promise<Workspace> | undefined;
  const workspace = () => (reading ??= readWorkspace(cwd));
  const { from, baseId, ...text } = await diffFromGit(repoRoot, spec, () => void workspace());
  if (text.content === "") {
    const otherwise = from
      ? "To review the last commit, run: git show | cueloop diff -"
      : "Add a file first.";
    const hint = spec.staged ? "Stage something first, or leave out --staged." : otherwise;
    throw nothingToReview(
      `there is no difference in ${describeSpec(spec)}`,
      spec.paths.length > 0 ? "Check the paths, which count from this folder." : hint,
    );
  }
  const source: Source = { kind: "git", repoRoot, spec, from: baseId };
  const title = describeSpec(spec).replace(/^the (.)/, (_, first: string) => first.toUpperCase());
  return { text, source, title, workspace: await workspace() };
}

/** Takes a Thread's next revision from where its first came. A diff may have become empty. */
export async function readRevision({ source, artifact }: ThreadDiscussion): Promise<Text> {
  const again = pinnedSource(source);
  if (again?.kind === "git") return diffFromGit(again.repoRoot, again.spec);
  if (again?.kind === "pr") return diffFromPullRequest(again.url);
  return textFrom(artifact.type, again?.kind === "file" ? again.path : "-");
}

async function diffFromGit(
  repoRoot: string,
  spec: DiffSpec,
  meanwhile?: () => void,
): Promise<Text & { from: string | undefined; baseId: string }> {
  const { patch, oldFiles, skipped, from, baseId } = await captureDiff(repoRoot, spec, meanwhile);
  for (const name of skipped) warn(`${name} is left out, because git cannot read it.`);
  // Whole files only add context, so they give way to the patch.
  return { content: patch, oldFiles: fitsOneRequest(patch, oldFiles) ? oldFiles : undefined, from, baseId };
}

function fitsOneRequest(patch: string, oldFiles: OldFile[]): boolean {
  const most = oldFiles.reduce(
    (sum, file) => sum + (file.path.length + file.contents.length) * MAX_BYTES_PER_UNIT + BYTES_PER_FILE,
    patch.length * MAX_BYTES_PER_UNIT,
  );
  if (most <= MAX_TEXT_BYTES) return true;
  const parts = encodeWithAttached({ params: { artifact: { content: patch, oldFiles } } }, byteLength);
  return parts.reduce((sum, part) => sum + byteLength(part), 0) <= MAX_TEXT_BYTES;
}

async function diffFromPullRequest(url: string): Promise<Text & { headCommit: string }> {
  const { patch, headCommit } = await fetchPullRequest(url, { cwd: process.cwd() });
  return { content: patch, headCommit };
}

function describeSpec({ revision, staged, base, paths }: DiffSpec): string {
  const side = staged ? "the staged changes" : "the work tree";
  const against = base
    ? ` since it left ${revision ?? "the default branch"}`
    : revision
      ? ` against ${revision}`
      : "";
  const compared = revision?.includes("..") ? revision : side + against;
  return paths.length > 0 ? `${compared} (${paths.join(", ")})` : compared;
}

export function textFrom(type: Artifact["type"], file: string): Promise<Text> {
  return type === "diff" ? patchFrom(file) : documentFrom(file);
}

/** A patch may quote source that is not UTF-8, and those bytes are kept. */
async function patchFrom(file: string): Promise<Text> {
  const bytes = await readBytes(file);
  let text = decodeText(bytes);
  // A NUL this early means a binary, or UTF-16 that is damaged or has no mark.
  if (text === undefined && bytes.subarray(0, 8).includes(0)) throw notText(file);
  text ??= decodeBytes(bytes).replace(/^\ufeff/, "");
  if (text.trim() === "")
    throw nothingToReview("the patch is empty", "Pipe one in: git diff | cueloop diff -");
  return { content: normalisePatch(text, nameOf(file)) };
}

async function documentFrom(file: string): Promise<Text> {
  const content = await readText(file);
  if (content.trim() !== "") return { content };
  throw nothingToReview(
    `${file === "-" ? "the input" : file} is empty`,
    "Write it first, then run this again.",
  );
}

/** /dev/shm is an ordinary folder. */
const DEVICE = /^\/dev\/(?!shm\/)/;

/** A pipe with a name, such as `<(…)` makes, is no more a lasting place than stdin is. */
export function sourceOf(file: string): Source {
  const isFile = file !== "-" && !DEVICE.test(path.resolve(file)) && fs.statSync(file).isFile();
  return isFile ? { kind: "file", path: fs.realpathSync(file) } : { kind: "stdin" };
}

/** Where the feedback is to say that a document is. */
export function pathMeta(type: Artifact["type"], source: Source): Artifact["meta"] {
  return source.kind === "file" ? { [type === "prototype" ? "prototypePath" : "planPath"]: source.path } : {};
}

function nothingToReview(cause: string, hint: string): CueloopError {
  return new CueloopError("nothing_to_review", `Nothing to review: ${cause}.`, { hint });
}
