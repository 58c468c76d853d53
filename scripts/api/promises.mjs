/** Lists the names that a built checkout promises, one on each line: exports, members, commands, flags and settings. */
import fs from "node:fs";
import path from "node:path";
import { Project, ts } from "ts-morph";

/** The levels of members and parameters that are listed under an export. The wire's shapes are checked in full elsewhere. */
const MAX_DEPTH = 2;

export function promisesOf(root) {
  const lines = [...exportsOf(root), ...tableRows(root, "commands"), ...tableRows(root, "settings")];
  return [...new Set(lines)].sort((a, b) => (a < b ? -1 : 1));
}

/** Lists each section of a generated reference page, and the names that start the rows of its tables. */
function* tableRows(root, page) {
  let section;
  for (const line of fs.readFileSync(path.join(root, `docs/reference/${page}.md`), "utf8").split("\n")) {
    const heading = /^##+ (.+)/.exec(line)?.[1];
    if (heading) yield (section = heading);
    const cell = /^\| `([^`]+)`/.exec(line)?.[1] ?? "";
    // Capitals stand for a flag's value, which may be called anything.
    for (const name of cell.split(/,? /)) if (/[a-z]|^-/.test(name)) yield `${section} ${name}`;
  }
}

function* exportsOf(root) {
  const entries = ["packages", "apps"]
    .flatMap((group) => fs.readdirSync(path.join(root, group)).map((name) => path.join(root, group, name)))
    .filter((dir) => fs.existsSync(path.join(dir, "API.md")))
    .flatMap((dir) => {
      const { name, exports } = JSON.parse(fs.readFileSync(path.join(dir, "package.json"), "utf8"));
      return Object.entries(exports)
        .filter(([subpath]) => !subpath.startsWith("./internal"))
        .map(([subpath, { types }]) => ({ name: name + subpath.slice(1), file: path.join(dir, types) }));
    });
  const tsConfigFilePath = path.join(root, "tsconfig.base.json");
  const project = new Project({ tsConfigFilePath, skipAddingFilesFromTsConfig: true });
  for (const { file } of entries) project.addSourceFileAtPath(file);
  const program = project.getProgram().compilerObject;
  const checker = program.getTypeChecker();

  for (const { name, file } of entries) {
    for (const exported of checker.getExportsOfModule(
      checker.getSymbolAtLocation(program.getSourceFile(file)),
    )) {
      const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      if (symbol.flags & ts.SymbolFlags.Value)
        yield* partsOf(checker, `${name} ${exported.name}`, checker.getTypeOfSymbol(symbol), 0);
      if (symbol.flags & ts.SymbolFlags.Type)
        yield* partsOf(checker, `${name} type ${exported.name}`, checker.getDeclaredTypeOfSymbol(symbol), 0);
    }
  }
}

/** A field that valibot infers is declared in our package; what Node, TypeScript and valibot declare is not ours. */
const isPromised = (member) =>
  !member.name.startsWith("#") &&
  member.name !== "prototype" &&
  !member.getJsDocTags().some(({ name }) => name === "internal") &&
  !member.declarations?.[0]?.getSourceFile().fileName.includes("/node_modules/");

function* partsOf(checker, name, type, depth) {
  yield name;
  if (depth === MAX_DEPTH) return;
  for (const option of type.isUnion() ? type.types : [type]) {
    if (option.isStringLiteral()) yield `${name} "${option.value}"`;
    if (!(option.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) continue;
    for (const member of option.getProperties().filter(isPromised))
      yield* partsOf(checker, `${name}.${member.name}`, checker.getTypeOfSymbol(member), depth + 1);
    for (const { parameters } of [...option.getCallSignatures(), ...option.getConstructSignatures()]) {
      for (const [index, parameter] of parameters.entries())
        yield* partsOf(checker, `${name}(${index})`, checker.getTypeOfSymbol(parameter), depth + 1);
    }
  }
}
