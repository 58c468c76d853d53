import fs from "node:fs";
import {
  ERROR_CODES,
  LiveEventNameSchema,
  ThreadEventNameSchema,
} from "../../packages/protocol/src/frames.ts";
import { BROWSER_METHODS } from "../../packages/protocol/src/browser-methods.ts";
import { methods } from "../../packages/protocol/src/methods.ts";
import { AnyView, view } from "../../packages/protocol/src/row.ts";
import { commentOn, commentsIn, fromRoot, missing } from "./comments.ts";
import { code, fenced, page, table } from "./markdown.ts";
import { fieldOf, type Schema, typeOf, writtenOut } from "./shapes.ts";

const sourcesIn = (folder: string) =>
  fs
    .readdirSync(fromRoot(folder))
    .filter((name) => /(?<!\.test)\.ts$/.test(name))
    .sort()
    .map((name) => `${folder}/${name}`);

/** A shape is an object, or a choice of objects, that a module of `@cueloop/schema` exports. */
async function shapeNames(): Promise<Map<unknown, string>> {
  const modules = await Promise.all(
    sourcesIn("packages/schema/src").map(
      (file) => import(fromRoot(file).href) as Promise<Record<string, Schema>>,
    ),
  );
  const shapes = modules
    .flatMap((module) => Object.entries(module))
    .filter(([name, { entries, type }]) => name.endsWith("Schema") && (entries ?? type === "variant"));
  return new Map(shapes.map(([name, schema]) => [schema, name.replace(/Schema$/, "")]));
}

export async function methodsPage(): Promise<string> {
  const comments = commentsIn(...sourcesIn("packages/protocol/src"));
  const fieldComments = commentsIn(...sourcesIn("packages/schema/src"));
  const names = await shapeNames();
  const used = new Map<string, Schema>();
  function nameOf(schema: Schema): string | undefined {
    if (schema === AnyView) return "ThreadView";
    if (schema === view) return "View";
    const name = names.get(schema);
    if (name) used.set(name, schema);
    return name;
  }
  for (const [schema, name] of names)
    if (/^Thread(Summary|Discussion)?$/.test(name)) used.set(name, schema as Schema);

  /** One field a line, under its comment. */
  function block(schema: Schema, noteOn: (field: string) => string | undefined): string[] {
    const fields = Object.entries(schema.entries ?? {});
    if (schema.type === "variant")
      return (schema.options as Schema[]).map((one) => `  | ${typeOf(one, nameOf)}`);
    return fields.flatMap(([name, field]) => {
      const note = noteOn(name);
      return [...(note ? [`  // ${note}`] : []), `  ${fieldOf(name, field, nameOf)}`];
    });
  }

  function side(method: string, part: "params" | "result", schema: Schema): string[] {
    const noteOn = (field: string) => commentOn(comments, method, part, field);
    const note = commentOn(comments, method, part);
    const line = `${part}: ${typeOf(schema, nameOf)}`;
    const isLong = line.length > 100 || Object.keys(schema.entries ?? {}).some(noteOn);
    return [
      ...(note ? [`// ${note}`] : []),
      ...(isLong && schema.entries ? [`${part}: {`, ...block(schema, noteOn), "}"] : [line]),
    ];
  }

  const rows = Object.entries(methods).map(([name, { role, params, result }]) => ({
    family: name.split(".")[0] ?? "",
    text: [
      `### ${name}`,
      `${commentOn(comments, name) ?? missing(name)} Role: ${role}.${name in BROWSER_METHODS ? " A paired browser may call it." : ""}`,
      fenced("ts", [...side(name, "params", params), ...side(name, "result", result)]),
    ],
    link: `[${name.split(".")[1]}](#${name.replace(".", "").toLowerCase()})`,
  }));
  const families = [...new Set(rows.map(({ family }) => family))].map((family) => ({
    family,
    own: rows.filter((row) => row.family === family),
  }));

  // Writing one shape may add others, which this loop then reaches.
  const shapes: [string, string][] = [];
  for (const [name, schema] of used) {
    const lines = block(schema, (field) => commentOn(fieldComments, `${name}Schema`, field));
    const about = commentOn(fieldComments, `${name}Schema`);
    const body = schema.entries ? ["{", ...lines, "}"] : lines.map((line) => line.trim());
    shapes.push([name, [`### ${name}`, about, fenced("ts", body)].filter(Boolean).join("\n\n")]);
  }

  const described = (name: string) => [code(name), commentOn(comments, name) ?? missing(name)];
  return page("Methods", "the row or its comment, under packages/protocol/src", [
    "What the daemon answers on its socket: one JSON object a line. The wire calls a Thread a `session`. [`@cueloop/client`](../../packages/client/README.md) makes these calls for you, with these types.",
    fenced("text", [
      '→ {"id":1,"method":"session.get","params":{"id":"ses_…","view":"summary"},"requestKey":"optional"}',
      '← {"id":1,"result":{…}}',
      '← {"id":1,"error":{"code":"not_found","message":"…","hint":"…"}}',
    ]),
    [
      "- A method's role is `any`, or `owner`. A connection becomes the owner with [`daemon.hello`](#daemonhello).",
      "- A [paired browser](web.md#what-a-paired-browser-can-do) may call only the methods that say so, and never with a path, a tmux server or an environment of its choosing.",
      "- A change that is sent again under the same `requestKey` gives its first result, and is not made again. A request that changed nothing is carried out again.",
      "- `?` marks what may be left out, and `=` gives its default. A name with a capital is one of the [shapes](#shapes).",
      `- A \`View\` is ${code(writtenOut(view, () => undefined))}. A \`ThreadView\` is to match: a [Thread](#thread), a [ThreadSummary](#threadsummary) or a [ThreadDiscussion](#threaddiscussion).`,
      "- A `contentId` names the text that the caller read. If the Thread has moved on from it, a comment follows its line, and an edit or a verdict is refused.",
      "- The `pane` methods name a tmux server by the absolute path of its socket, and a Pane as `12` or `%12`.",
    ].join("\n"),
    table(
      ["Family", "Methods"],
      families.map(({ family, own }) => [code(family), own.map(({ link }) => link).join(", ")]),
    ),
    "After the methods come the [events](#event-names), the [error codes](#error-codes) and the [shapes](#shapes).",
    ...families.flatMap(({ family, own }) => [`## ${family}`, ...own.flatMap(({ text }) => text)]),
    "## Event names",
    "An event is `{event, sessionId?, entryId?, cursor?}`. It carries no content, so fetch again. Every subscriber gets these, and a cursor replays them:",
    table(["Event", "Means"], ThreadEventNameSchema.options.map(described)),
    "These go only to a subscriber that names them in `live`, and are not replayed:",
    table(["Event", "Means"], LiveEventNameSchema.options.map(described)),
    "## Error codes",
    table(["Code", "Means"], ERROR_CODES.map(described)),
    "## Shapes",
    ...shapes.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, text]) => text),
  ]);
}
