/** Compares the valibot schema that a message is written by with the one that it is read by. */

const isOptional = ({ type }) => ["optional", "nullish", "exact_optional"].includes(type);
const isNullable = ({ type }) => ["nullable", "nullish"].includes(type);

/** Returns the plain schemas that a schema chooses among. The only lazy schema on the wire is a Thread in some view. */
function choicesOf(schema) {
  if (schema.wrapped)
    return [...choicesOf(schema.wrapped), ...(isNullable(schema) ? [{ type: "null" }] : [])];
  if (schema.type === "lazy")
    return ["full", "summary", "discussion"].flatMap((view) => choicesOf(schema.getter({ view })));
  if (schema.type === "picklist") return schema.options.map((literal) => ({ type: "literal", literal }));
  return schema.options ? schema.options.flatMap(choicesOf) : [schema];
}

/**
 * Lists what the writer may send and the reader would refuse, and each field that the released side knows and the
 * current side has lost. `released` says which of the two is the released one.
 */
export function breakingChanges(writer, reader, released: "writer" | "reader", path: string): string[] {
  const compare = (written, read, at) => breakingChanges(written, read, released, at);

  function compareFields(written, read): string[] {
    const known = Object.keys((released === "writer" ? written : read).entries);
    const lost = known.filter((key) => !(key in written.entries && key in read.entries));
    const changed = Object.entries(read.entries).flatMap(([key, field]) => {
      const sent = written.entries[key];
      if (lost.includes(key)) return [];
      // The daemon fills in the defaults of what it has parsed, so it always sends such a field.
      const maySkip = !sent || (isOptional(sent) && (released === "writer" || sent.default === undefined));
      if (maySkip && !isOptional(field)) return [`${path}.${key} is required, and may not be sent`];
      return sent ? compare(sent, field, `${path}.${key}`) : [];
    });
    return [...lost.map((key) => `${path}.${key} is gone`), ...changed];
  }

  function comparePlain(written, read): string[] {
    if (["unknown", "any"].includes(read.type)) return [];
    if (written.entries && read.entries) return compareFields(written, read);
    if (written.item && read.item) return compare(written.item, read.item, `${path}[]`);
    if (written.value && read.value) return compare(written.value, read.value, `${path}[key]`);
    const fits =
      written.type === "literal"
        ? read.literal === written.literal || read.type === typeof written.literal
        : read.type === written.type;
    return fits ? [] : [`${path} does not take ${written.literal ?? written.type}`];
  }

  // Each thing that may be written needs one way to be read. The closest miss is the one to report.
  return choicesOf(writer).flatMap((written) => {
    const attempts = choicesOf(reader).map((read) => comparePlain(written, read));
    return attempts.toSorted((a, b) => a.length - b.length)[0];
  });
}
