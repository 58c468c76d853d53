/**
 * Long texts can follow their line as plain UTF-8, which spares both ends the escaping and parsing of megabytes.
 * The line then has `null` in each text's place, and lists them in order: `"attached": [{at: [key…], bytes}]`.
 */

/** Listing a shorter text would cost as much as it saves. */
const MIN_ATTACHED_CHARS = 4096;

type Key = string | number;
type Fields = Record<Key, unknown>;

export interface Attached {
  at: Key[];
  bytes: number;
}

const hasFields = (value: unknown): value is Fields => typeof value === "object" && value !== null;

/**
 * Returns a copy of the frame without its long texts, and those texts. A text with a lone surrogate stays, as UTF-8
 * cannot hold one.
 */
export function detachTexts(frame: object): { rest: object; texts: { at: Key[]; text: string }[] } {
  const texts: { at: Key[]; text: string }[] = [];
  const at: Key[] = [];
  function inside(value: unknown, key: Key): unknown {
    at.push(key);
    const rest = detach(value);
    at.pop();
    return rest;
  }
  function detach(value: unknown): unknown {
    if (typeof value === "string" && value.length >= MIN_ATTACHED_CHARS && value.isWellFormed()) {
      texts.push({ at: [...at], text: value });
      return null;
    }
    if (Array.isArray(value)) return value.map(inside);
    if (!hasFields(value) || "toJSON" in value) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inside(item, key)]));
  }
  return { rest: detach(frame) as object, texts };
}

/** Returns the list of texts that follow a line. Throws if the line's `attached` field is malformed. */
export function attachedTo(frame: unknown): Attached[] {
  if (!hasFields(frame) || frame.attached === undefined) return [];
  const isAttached = (entry: unknown): entry is Attached =>
    hasFields(entry) &&
    Array.isArray(entry.at) &&
    entry.at.every((key) => typeof key === "string" || typeof key === "number") &&
    Number.isSafeInteger(entry.bytes) &&
    Number(entry.bytes) > 0;
  if (Array.isArray(frame.attached) && frame.attached.every(isAttached)) return frame.attached;
  throw new RangeError("attached is no list of {at, bytes}");
}

/** Puts an attached text back in its place. Throws unless the line has a `null` in that place. */
export function putBack(frame: unknown, { at }: Attached, text: string): void {
  const own = (value: unknown, key: Key) =>
    hasFields(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  const parent = at.slice(0, -1).reduce(own, frame);
  const key = at.at(-1) ?? "";
  if (!hasFields(parent) || own(parent, key) !== null) throw new RangeError("an attached text has no place");
  parent[key] = text;
}
