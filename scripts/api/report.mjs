/** Writes each library's API.md from its built declarations. With `--check`, it only fails if one is stale. */
import fs from "node:fs";
import path from "node:path";
import { format } from "oxfmt";
import { Project, ts } from "ts-morph";
import { root } from "../pnpm.mjs";
import { libraries } from "../workspace.mjs";
import { shapeWriter } from "./shapes.mjs";

const INTERNAL = "./internal";
const { printWidth } = JSON.parse(fs.readFileSync(path.join(root, ".oxfmtrc.json"), "utf8"));

const entries = libraries.flatMap(({ dir, manifest }) =>
  Object.entries(manifest.exports)
    .filter(([subpath]) => !subpath.startsWith(INTERNAL))
    .map(([subpath, { types }]) => ({
      dir,
      name: manifest.name + subpath.slice(1),
      file: path.join(dir, types),
    })),
);

const project = new Project({
  tsConfigFilePath: path.join(root, "tsconfig.base.json"),
  skipAddingFilesFromTsConfig: true,
});
for (const { file } of entries) project.addSourceFileAtPath(file);
const program = project.getProgram().compilerObject;
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true });

const resolve = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
const ownerOf = (symbol) => {
  const file = symbol.declarations?.[0]?.getSourceFile().fileName;
  return libraries.find(({ dir }) => file?.startsWith(`${dir}/dist/`));
};

for (const entry of entries) {
  entry.exports = checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry.file)))
    .map((symbol) => [symbol.name, resolve(symbol)])
    .sort(([a], [b]) => a.localeCompare(b, "en"));
}
const promised = new Set(entries.flatMap(({ exports }) => exports.map(([, symbol]) => symbol)));
const shapeOf = shapeWriter(
  checker,
  [...promised]
    .filter(({ flags }) => flags & ts.SymbolFlags.TypeAlias)
    .map((symbol) => [checker.getDeclaredTypeOfSymbol(symbol), symbol.name]),
);

const isTopLevel = (node) =>
  ts.isSourceFile(ts.isVariableDeclaration(node) ? node.parent.parent.parent : node.parent);
const isHidden = (node) =>
  (node.name && ts.isPrivateIdentifier(node.name)) ||
  ts.getJSDocTags(node).some(({ tagName }) => tagName.text === "internal");

/** One declaration's text. What it refers to and no package exports is added to `unnamed`. */
function declare(node, name, unnamed) {
  const isValue = ts.isVariableDeclaration(node);
  const isInferred = /\bv\.|"valibot"|\btypeof\b/.test(node.getText());
  if (isInferred && isValue) return `const ${name}: ${shapeOf(checker.getTypeAtLocation(node))};`;
  if (isInferred && ts.isTypeAliasDeclaration(node) && !node.typeParameters)
    return `type ${name} = ${shapeOf(checker.getTypeAtLocation(node))};`;

  const { transformed } = ts.transform(node, [
    (context) =>
      function visit(child) {
        if ((ts.isClassElement(child) || ts.isTypeElement(child)) && isHidden(child)) return undefined;
        const found = ts.isIdentifier(child) && checker.getSymbolAtLocation(child);
        const symbol = found && resolve(found);
        if (symbol && !promised.has(symbol) && ownerOf(symbol) && symbol.declarations.some(isTopLevel))
          unnamed.add(symbol);
        return ts.visitEachChild(child, visit, context);
      },
  ]);
  const text = printer.printNode(ts.EmitHint.Unspecified, transformed[0], node.getSourceFile());
  return (isValue ? `const ${text};` : text)
    .replace(/^(?:export )?(?:declare )?/, "")
    .replace(/import\("[^"]+"\)\./g, "")
    .replace(node.name.text, name);
}

async function block(texts) {
  const { code, errors } = await format("api.d.ts", texts.join("\n\n"), {
    printWidth,
    objectWrap: "collapse",
  });
  if (errors.length > 0) throw new Error(`A report is not TypeScript: ${errors[0].message}`);
  return `\`\`\`ts\n${code}\`\`\``;
}

async function reportOf({ dir, manifest }) {
  const unnamed = new Set();
  const parts = [
    `# API of ${manifest.name}`,
    "Written by `npm run api`. All of it is promised. `Schema<T>` stands for a valibot schema of `T`.",
  ];
  for (const { name, exports } of entries.filter((entry) => entry.dir === dir)) {
    const foreign = exports.filter(([, symbol]) => ownerOf(symbol).dir !== dir);
    const own = exports.filter((pair) => !foreign.includes(pair));
    const texts = own.flatMap(([as, symbol]) =>
      symbol.declarations.map((node) => `export ${declare(node, as, unnamed)}`),
    );
    const passedOn = foreign.map(([as, symbol]) => {
      const kind = symbol.flags & ts.SymbolFlags.Value ? "" : "type ";
      return `export ${kind}{ ${as} } from "${ownerOf(symbol).manifest.name}";`;
    });
    parts.push(`## ${name}`, await block([passedOn.join("\n"), ...texts]));
  }
  const rest = [];
  // The set grows as its members are declared.
  for (const symbol of unnamed)
    rest.push(...symbol.declarations.map((node) => declare(node, symbol.name, unnamed)));
  if (rest.length > 0)
    parts.push(
      "## Used above, not exported",
      "The shapes are promised, and their names are not.",
      await block(rest.sort((a, b) => a.localeCompare(b, "en"))),
    );
  if (manifest.exports[INTERNAL])
    parts.push(
      "## Not promised",
      `\`${manifest.name}/internal\` is for cueloop's own packages, and may change in any release.`,
    );
  return `${parts.join("\n\n")}\n`;
}

for (const library of libraries) {
  const file = path.join(library.dir, "API.md");
  const report = await reportOf(library);
  if (fs.existsSync(file) && fs.readFileSync(file, "utf8") === report) continue;
  if (process.argv.includes("--check")) {
    console.error(`${path.relative(root, file)} is stale. Run "npm run api", and read the diff.`);
    process.exitCode = 1;
  } else fs.writeFileSync(file, report);
}
