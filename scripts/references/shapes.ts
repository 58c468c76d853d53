/** Writes a valibot schema as the type of what it accepts. */

/** As much of a schema as is read here. A pipe has the fields of its first step. */
export interface Schema {
  type: string;
  pipe?: Schema[];
  entries?: Record<string, Schema>;
  options?: unknown[];
  wrapped?: Schema;
  item?: Schema;
  items?: Schema[];
  rest?: Schema;
  value?: Schema;
  literal?: unknown;
  default?: unknown;
}

/** Gives the name that a schema goes by, or nothing to have it written out. */
type Namer = (schema: Schema) => string | undefined;

const isOptional = ({ type }: Schema) => type === "optional" || type === "nullish";

export const defaultOf = ({ default: value }: Schema): unknown =>
  typeof value === "function" ? value() : value;

export const typeOf = (schema: Schema, nameOf: Namer): string => nameOf(schema) ?? writtenOut(schema, nameOf);

export function fieldOf(name: string, schema: Schema, nameOf: Namer): string {
  const byDefault = isOptional(schema) && JSON.stringify(defaultOf(schema));
  const shown = byDefault && !["{}", "[]"].includes(byDefault) ? ` = ${byDefault}` : "";
  return `${name}${isOptional(schema) ? "?" : ""}: ${typeOf(schema, nameOf)}${shown}`;
}

export function writtenOut(schema: Schema, nameOf: Namer): string {
  const { type, entries, options = [], wrapped, item, items = [], rest, value } = schema;
  const inner = (part: Schema) => typeOf(part, nameOf);
  const listOf = (part: Schema) => inner(part).replace(/^[^{].* \| .*|^.*\} \| .*/, "($&)") + "[]";
  if (entries) {
    const fields = Object.entries(entries).map(([name, field]) => fieldOf(name, field, nameOf));
    return fields.length > 0 ? `{ ${fields.join(", ")} }` : "{}";
  }
  if (wrapped) return inner(wrapped) + (type.startsWith("null") ? " | null" : "");
  if (item) return listOf(item);
  if (rest) return `[${[...items.map(inner), `...${listOf(rest)}`].join(", ")}]`;
  if (value) return `{ [key]: ${inner(value)} }`;
  if (type === "literal") return JSON.stringify(schema.literal);
  if (type === "picklist") return options.map((option) => JSON.stringify(option)).join(" | ");
  if (type === "union" || type === "variant") return (options as Schema[]).map(inner).join(" | ");
  if (["string", "number", "boolean", "null", "unknown"].includes(type)) return type;
  throw new Error(
    `A schema of the kind "${type}" has no wording yet. Add it to scripts/references/shapes.ts.`,
  );
}
