/** Reads a file's bytes out of the `GIT binary patch` that git writes for `--binary`. */
import { inflateSync } from "node:zlib";
import type { Side } from "@cueloop/schema";

const BASE85 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";
/** Each line starts with a letter that says how many bytes it holds, from 1. */
const LINE_LENGTHS = BASE85.slice(10, 62);

/**
 * Returns one side of the file whose part of a patch is `section`. A side may be given as its difference from the
 * other, which `readOther` then supplies. Returns undefined when the patch lacks the side, or it is damaged or too long.
 */
export async function readFromBinaryPatch(
  section: string,
  side: Side,
  { maxBytes, readOther }: { maxBytes: number; readOther: () => Promise<Buffer | undefined> },
): Promise<Buffer | undefined> {
  const hunks = section.split("\nGIT binary patch\n")[1]?.split("\n\n");
  const [header = "", ...lines] = hunks?.[side === "new" ? 0 : 1]?.split("\n") ?? [];
  if (!/^(?:literal|delta) /.test(header)) return undefined;
  const base = header.startsWith("delta") ? await readOther() : undefined;
  try {
    const data = inflateSync(Buffer.concat(lines.map(decodeLine)), { maxOutputLength: maxBytes });
    return header.startsWith("literal") ? data : base && applyDelta(base, data, maxBytes);
  } catch {
    // The data is damaged, or it unpacks to more than `maxBytes`.
    return undefined;
  }
}

function decodeLine(line: string): Buffer {
  const groups = line.slice(1).match(/.{5}/g) ?? [];
  const bytes = Buffer.alloc(groups.length * 4);
  for (const [index, group] of groups.entries()) {
    const value = Array.from(group).reduce((sum, digit) => sum * 85 + BASE85.indexOf(digit), 0);
    bytes.writeUInt32BE(value, index * 4);
  }
  return bytes.subarray(0, LINE_LENGTHS.indexOf(line.charAt(0)) + 1);
}

/** A delta is the two sizes, and then instructions that each copy from the base or insert bytes. See gitformat-pack(5). */
function applyDelta(base: Buffer, delta: Buffer, maxBytes: number): Buffer | undefined {
  let at = 0;
  const readSize = () => {
    let size = 0;
    for (let scale = 1, byte = 0x80; byte & 0x80; scale *= 0x80) {
      byte = delta.readUInt8(at++);
      size += (byte & 0x7f) * scale;
    }
    return size;
  };
  /** Each bit of `present` says whether the next byte of the number is stored, or is zero. */
  const readSparse = (present: number) => {
    let value = 0;
    for (let bit = 0; bit < 4; bit++) if (present & (1 << bit)) value += delta.readUInt8(at++) * 256 ** bit;
    return value;
  };
  if (readSize() !== base.length) return undefined;
  const size = readSize();
  if (size > maxBytes) return undefined;
  const result = Buffer.alloc(size);
  for (let written = 0; at < delta.length;) {
    const instruction = delta.readUInt8(at++);
    if (instruction & 0x80) {
      const offset = readSparse(instruction & 0x0f);
      const length = readSparse((instruction >> 4) & 0x07) || 0x10000;
      written += base.copy(result, written, offset, offset + length);
    } else {
      written += delta.copy(result, written, at, at + instruction);
      at += instruction;
    }
  }
  return result;
}
