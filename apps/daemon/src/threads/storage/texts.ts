/** The long texts of Threads, kept as blobs. */
import { parseFiles, parsePatch, type PatchFile, splitLines, type Texts } from "@cueloop/review/internal";
import type { FileContents } from "@cueloop/schema";
import { decodeBytes, encodeBytes } from "@cueloop/schema/internal";
import type { Blobs } from "@cueloop/store";
import { LRUCache } from "lru-cache";

/** Room for the few large diffs that are under review at one time, in characters of patch. */
const MAX_CACHED_PATCH_CHARS = 40 * 1024 * 1024;
/** A parsed patch is given back to the system once nobody has commented on it for this long. */
const CACHED_PATCH_MS = 10 * 60_000;

/** Starts a blob that is stored as UTF-16. */
const UTF16_MARK = Buffer.from([0xff, 0xfe]);

/** A patch is stored as its own bytes. UTF-16 is for a string that no bytes stand for, which JSON can still carry. */
function encode(text: string): Uint8Array | string {
  if (text.isWellFormed()) return text;
  const bytes = Buffer.from(encodeBytes(text));
  return decode(bytes) === text ? bytes : Buffer.concat([UTF16_MARK, Buffer.from(text, "utf16le")]);
}

function decode(bytes: Buffer): string {
  const isUtf16 = UTF16_MARK.equals(bytes.subarray(0, UTF16_MARK.length));
  return isUtf16 ? bytes.toString("utf16le", UTF16_MARK.length) : decodeBytes(bytes);
}

/** Holds the texts of one request. New texts stay in memory until `persist`, so computing a change writes nothing. */
export interface StagedTexts extends Texts {
  persist(): void;
}

/** Remembers what `parse` makes of a text. */
function parseCache<T extends object>(): (key: string, read: () => string, parse: (text: string) => T) => T {
  const cache = new LRUCache<string, T>({
    maxSize: MAX_CACHED_PATCH_CHARS,
    ttl: CACHED_PATCH_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });
  return (key, read, parse) => {
    const cached = cache.get(key);
    if (cached) return cached;
    const text = read();
    const parsed = parse(text);
    cache.set(key, parsed, { size: text.length + 1 });
    return parsed;
  };
}

export function textStager(blobs: Blobs): () => StagedTexts {
  const patches = parseCache<PatchFile[]>();
  const documents = parseCache<string[]>();
  const wholeFiles = parseCache<FileContents[]>();

  return () => {
    const known = new Map<string, string>();
    const staged = new Map<string, () => void>();
    const texts: StagedTexts = {
      put(text) {
        for (const id of staged.keys()) if (known.get(id) === text) return id;
        const { id, put } = blobs.prepare(encode(text));
        known.set(id, text);
        staged.set(id, put);
        return id;
      },
      get(id) {
        const text = known.get(id) ?? decode(blobs.get(id));
        known.set(id, text);
        return text;
      },
      patch: (id) => patches(id, () => texts.get(id), parsePatch),
      lines: (id) => documents(id, () => texts.get(id), splitLines),
      files: (id, patchId) =>
        wholeFiles(
          `${id} ${patchId}`,
          () => texts.get(id),
          (text) => parseFiles(text, () => texts.patch(patchId)),
        ),
      persist() {
        for (const put of staged.values()) put();
      },
    };
    return texts;
  };
}
