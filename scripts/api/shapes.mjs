/** Writes out the types that valibot infers, which say in a few lines what a schema's own type says in hundreds. */
import { ts } from "ts-morph";

const { TypeFlags, TypeFormatFlags, SymbolFlags } = ts;
/** A shape shorter than this is clearer than its name, and may match a name by chance. */
const MIN_NAMED_CHARS = 30;

/** `named` pairs exported types with their names. A shape that is equal to one is written as that name. */
export function shapeWriter(checker, named) {
  const plain = (type) => checker.typeToString(type, undefined, TypeFormatFlags.NoTruncation);
  const member = (type, name) => checker.getNonNullableType(checker.getTypeOfSymbol(type.getProperty(name)));

  function property(symbol, write) {
    const isOptional = symbol.flags & SymbolFlags.Optional;
    // What a caller may send is the input of `params`. Of any other schema, it is the output that one gets.
    const text = write(checker.getTypeOfSymbol(symbol), symbol.name === "params" ? "input" : "output");
    return `${JSON.stringify(symbol.name)}${isOptional ? `?: ${text.replace(/ \| undefined$/, "")}` : `: ${text}`}`;
  }

  function union(types, write) {
    const texts = new Set(types.map((type) => write(type)));
    if (texts.has("true") && texts.delete("false") && texts.delete("true")) texts.add("boolean");
    const last = ["null", "undefined"].filter((text) => texts.delete(text));
    // The compiler's own order depends on what else it has checked.
    return [...[...texts].sort((a, b) => (a < b ? -1 : 1)), ...last].join(" | ");
  }

  function structure(type, write, side = "output") {
    if (type.isUnion()) return union(type.types, write);
    if (!(type.flags & (TypeFlags.Object | TypeFlags.Intersection))) return plain(type);
    if (type.getProperty("~standard")) {
      const types = member(type, "~types");
      return `Schema<${write(checker.getTypeOfSymbol(types.getProperty(side)))}>`;
    }
    const readonly = type.target?.readonly || type.symbol?.name === "ReadonlyArray" ? "readonly " : "";
    if (checker.isArrayType(type)) return `${readonly}(${write(checker.getTypeArguments(type)[0])})[]`;
    if (checker.isTupleType(type)) {
      const rest = (index) => type.target.elementFlags[index] & ts.ElementFlags.Rest;
      const items = checker.getTypeArguments(type).map((item) => write(item));
      return `${readonly}[${items.map((text, index) => (rest(index) ? `...(${text})[]` : text)).join(", ")}]`;
    }
    if (type.getCallSignatures().length > 0) return `(${plain(type)})`;
    if (type.isIntersection() && type.types.some(({ flags }) => !(flags & TypeFlags.Object)))
      return plain(type);
    const indexes = checker
      .getIndexInfosOfType(type)
      .map((info) => `[key: ${plain(info.keyType)}]: ${write(info.type)}`);
    return `{ ${[...type.getProperties().map((symbol) => property(symbol, write)), ...indexes].join("; ")} }`;
  }

  const known = { input: new Map(), output: new Map() };
  function inFull(type, side = "output") {
    if (!known[side].has(type)) {
      // What a type that contains itself is written as, there.
      known[side].set(type, type.aliasSymbol?.name ?? "Recursive");
      known[side].set(type, structure(type, inFull, side));
    }
    return known[side].get(type);
  }

  const names = new Map();
  for (const [type, name] of named) {
    const text = inFull(type);
    if (text.length >= MIN_NAMED_CHARS && !names.has(text)) names.set(text, name);
  }

  const inBrief = (above) => (type, side) => {
    if (above.includes(type)) return type.aliasSymbol?.name ?? "Recursive";
    return names.get(inFull(type, side)) ?? structure(type, inBrief([...above, type]), side);
  };
  return (type) => structure(type, inBrief([type]));
}
