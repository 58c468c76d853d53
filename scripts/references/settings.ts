import { runLimitVariables } from "../../packages/config/src/run-limits.ts";
import { settingText } from "../../packages/config/src/settings.ts";
import {
  isDuration,
  repositoryMaySet,
  RUN_LIMITS,
  SettingsSchema,
} from "../../packages/config/src/settings-schema.ts";
import { commentOn, commentsIn, missing } from "./comments.ts";
import { code, page, table } from "./markdown.ts";
import { defaultOf, type Schema } from "./shapes.ts";

const comments = commentsIn("packages/config/src/settings-schema.ts");
const HEADINGS = ["Key", "Type", "Default", "Meaning", "Repository"];

const entriesOf = (schema: Schema) => schema.pipe?.at(-1)?.entries;

function typeOf(schema: Schema): string {
  const { type, wrapped, options = [], item = schema.pipe?.at(-1)?.item } = schema;
  if (wrapped) return typeOf(wrapped);
  if (item) return `list of ${typeOf(item)}`;
  if (type === "picklist") return options.map((word) => code(String(word))).join(", ");
  if (type === "union") return isDuration(schema) ? "duration" : "text or list";
  const word = { string: "text", number: "number", boolean: "boolean" }[type];
  if (word) return word;
  throw new Error(
    `A setting of the kind "${type}" has no wording yet. Add it to scripts/references/settings.ts.`,
  );
}

function defaultText(schema: Schema, key: string): string {
  const value = defaultOf(schema);
  return value === undefined ? "unset" : code(settingText(key, value).replaceAll(",", ", "));
}

const meaningOf = (path: string[]) =>
  (path[0] === "run"
    ? commentOn(comments, "RUN_LIMITS", ...path.slice(1))
    : commentOn(comments, "SettingsSchema", ...path)) ?? missing(path.join("."));

const maySet = (key: string) => (repositoryMaySet(key) ? "yes" : "no");

function rowsOf(schema: Schema, path: string[]): string[][] {
  const entries = entriesOf(schema);
  if (entries) return Object.entries(entries).flatMap(([name, inner]) => rowsOf(inner, [...path, name]));
  return [
    [
      code(path.slice(1).join(".")),
      typeOf(schema),
      defaultText(schema, path.join(".")),
      meaningOf(path),
      maySet(path.join(".")),
    ],
  ];
}

/** `constant` names the schema of one entry. */
const listOfTables =
  (key: string, constant: string, byRepository: string) =>
  ({ wrapped }: Schema) => [
    `## [[${key}]]`,
    meaningOf([key]),
    table(
      HEADINGS,
      Object.entries(wrapped?.item?.entries ?? {}).map(([name, schema]) => [
        code(name),
        typeOf(schema),
        schema.wrapped ? defaultText(schema, `${key}.0.${name}`) : "required",
        commentOn(comments, constant, name) ?? missing(`${key}.${name}`),
        byRepository,
      ]),
    ),
  ];

/** The tables whose keys are names of the person's or of a screen's, where a row for each would say nothing more. */
const SPECIAL: Record<string, (schema: Schema) => string[]> = {
  theme: (schema) => [
    "## [theme]",
    table(HEADINGS, [["NAME", "colour", "the theme's", meaningOf(["theme"]), maySet("theme")]]),
    `NAME is one of ${Object.keys(entriesOf(schema) ?? {})
      .map(code)
      .join(", ")}. A colour is written as \`"#5fc6d6"\` or \`"cyan"\`.`,
  ],
  keys: () => [
    "## [keys]",
    table(HEADINGS, [
      [
        "ACTION",
        "list of keys",
        "see [Keys](keys.md#the-review-screen)",
        meaningOf(["keys"]),
        `${maySet("keys")}, [with exceptions](keys.md#rebinding)`,
      ],
      [
        "`inbox.`ACTION",
        "list of keys",
        "see [Keys](keys.md#the-inbox)",
        meaningOf(["keys", "inbox"]),
        maySet("keys.inbox"),
      ],
    ]),
  ],
  actions: listOfTables("actions", "ActionSchema", maySet("actions")),
  checks: listOfTables("checks", "CheckSchema", "[once allowed](checks.md#a-repositorys-own-checks)"),
  agents: () => [
    "## [agents.NAME]",
    `${meaningOf(["agents"])} Its keys are those of [a profile](agents.md). Repository: ${maySet("agents")}.`,
  ],
  run: (schema) => [
    "## [run]",
    table(HEADINGS, rowsOf(schema, ["run"])),
    "A variable in the environment goes on top of the file. Where two are set, the first wins.",
    table(
      ["Key", "Variables"],
      (Object.keys(RUN_LIMITS) as (keyof typeof RUN_LIMITS)[]).map((key) => [
        code(key),
        runLimitVariables(key).map(code).join(", "),
      ]),
    ),
  ],
};

export function settingsPage(): string {
  return page("Settings", "the setting or its comment, in packages/config/src/settings-schema.ts", [
    "Yours go in `$CUELOOP_CONFIG`, or else `${XDG_CONFIG_HOME:-~/.config}/cueloop/config.toml`. `cueloop config` shows each setting and its source.",
    [
      "- **Repository** says whether a repository's `.cueloop/config.toml` may set it, on top of yours.",
      '- A duration is written as `"500ms"`, `"2s"`, `"10m"`, `"8h"` or `"30d"`. A bare number is milliseconds, unless the setting needs a unit.',
      "- Where a list is expected, one item needs no brackets.",
    ].join("\n"),
    ...Object.entries(entriesOf(SettingsSchema) ?? {}).flatMap(
      ([name, schema]) =>
        SPECIAL[name]?.(schema) ?? [`## [${name}]`, table(HEADINGS, rowsOf(schema, [name]))],
    ),
  ]);
}
