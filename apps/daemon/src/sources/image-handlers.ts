/** Gives one side of an image in a Thread's diff. It gives no file that the diff does not name, and nothing but images. */
import { findImage, followLfsPointer } from "@cueloop/git/internal";
import { parsePatch, type PatchFile, wholeFiles } from "@cueloop/review";
import * as review from "@cueloop/review/internal";
import { CueloopError, type FileContents, printableLine, type Side } from "@cueloop/schema";
import { encodeBytes } from "@cueloop/schema/internal";
import { readAgentChanges, wholeTree } from "../changes/agent-changes.ts";
import type { Handlers } from "../handler.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import type { Capturer } from "./capturer.ts";
import type { ThreadContext } from "./source-kind.ts";
import { kindOf } from "./table.ts";

const LINK_MODE = /^(?:index \S+|(?:new|deleted) file mode) 120000$/m;

/** One file's parts of a patch, and both of its sides if it is a text whose sides are known. */
interface ChangedFile {
  parts: PatchFile[];
  texts: FileContents | undefined;
}

export function imageHandlers(threads: ThreadService, capturer: Capturer): Pick<Handlers, "session.image"> {
  function fileInRevision(record: review.ThreadRecord, path: string, revision?: number): ChangedFile {
    const { content, file } = review.revisionText(record, { revision, path }, threads.texts);
    return { parts: parsePatch(content), texts: file };
  }

  return {
    "session.image"({ id, path, side, revision, scope }, { caller }) {
      const record = threads.get(id);
      const isCurrent = revision === undefined || revision === review.currentRevision(record).revision;
      const read = async (context: ThreadContext) => {
        const file =
          scope === undefined
            ? fileInRevision(record, path, revision)
            : await fileInScope(scope, path, context);
        const bytes = await readSide(file, { path, side, isCurrent }, context);
        if (!bytes) {
          throw new CueloopError("not_found", "cueloop does not have this version of the image.", {
            hint: "It is not in the patch, the repository or the work tree.",
          });
        }
        const mediaType = review.imageTypeOf(bytes);
        if (!mediaType) {
          throw new CueloopError("invalid_params", "This file is not a PNG, JPEG, GIF, WebP or SVG image.", {
            hint: "It may be damaged, or have the wrong name.",
          });
        }
        return { mediaType, size: bytes.length, base64: bytes.toString("base64") };
      };
      return capturer.runFor(record, read, caller.left);
    },
  };
}

async function fileInScope(
  scope: number | "tree",
  path: string,
  context: ThreadContext,
): Promise<ChangedFile> {
  const { source } = context.record;
  if (source?.kind !== "agent") {
    throw new CueloopError(
      "invalid_params",
      "Only a review of an agent's changes has turns and a whole tree.",
      {
        hint: "Leave out scope.",
      },
    );
  }
  const { content, oldFiles } =
    scope === "tree"
      ? await wholeTree(source.repoRoot, undefined, context)
      : await readAgentChanges(await context.changes.treeAt(source.repoRoot), source.agentId, scope, context);
  const parts = parsePatch(content).filter((file) => file.path === path);
  return { parts, texts: wholeFiles(parts, oldFiles)[0] };
}

async function readSide(
  { parts, texts }: ChangedFile,
  { path, side, isCurrent }: { path: string; side: Side; isCurrent: boolean },
  context: ThreadContext,
): Promise<Buffer | undefined> {
  const file = parts.find(({ status }) => status !== (side === "old" ? "added" : "deleted"));
  const name = (side === "old" && file?.oldPath) || path;
  if (!file || LINK_MODE.test(file.text) || ![name, path].some(review.isImagePath)) {
    throw new CueloopError(
      "not_found",
      `The ${side} side of this diff has no image ${printableLine(path)}.`,
      {
        hint: "Give the path of one of the diff's images, from the root of the repository.",
      },
    );
  }
  if (file.omitted) {
    const code = file.omitted.reason === "too-large" ? "too_large" : "not_found";
    throw new CueloopError(
      code,
      `The diff leaves this image out: ${review.describeOmission(file.omitted)}.`,
      {
        hint: "Open the file in an image viewer.",
      },
    );
  }
  const { record, env, signal } = context;
  const { source } = record;
  const root = source && "repoRoot" in source ? source.repoRoot : record.workspace.repoRoot;
  // The hunks of a text that was added or deleted are the whole of it.
  const isWhole = file.status === "added" || file.status === "deleted";
  const whole = file.hunks.length > 0 && (isWhole ? wholeFiles([file], [{ path, contents: "" }])[0] : texts);
  if (whole) {
    const text = side === "old" ? whole.oldContents : whole.newContents;
    return followLfsPointer(Buffer.from(encodeBytes(text)), { root, env, signal });
  }
  return findImage(file, side, {
    root,
    env,
    signal,
    readFromSource: async (wanted) =>
      source && (isCurrent || wanted.id !== undefined)
        ? kindOf(source).readImage?.(source, wanted, file, context)
        : undefined,
  });
}
