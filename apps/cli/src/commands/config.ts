import { runLimits, settingKeys, settingText } from "@cueloop/config/settings";
import { printableLine } from "@cueloop/schema";
import { command } from "../command.ts";
import { EXIT } from "../command-line/exit-codes.ts";
import { print, printJson, warn } from "../io/output.ts";
import { table } from "../io/table.ts";
import { loadWithProfiles } from "../environment/settings.ts";

const MAX_LINED_UP_CHARS = 60;

type Sources = Record<string, string>;

export const config = command({
  summary: "Show each setting and where it comes from; exit 1 if one is wrong",
  details: "A setting comes from a default, your file, this repository's file, or a variable.",
  flags: {
    json: { help: "print settings, sources, file and warnings" },
    path: { help: "print only the path of your settings file" },
  },
  examples: ["cueloop config", '$EDITOR "$(cueloop config --path)"'],
  run({ flags }) {
    const { file, ...loaded } = loadWithProfiles({ cwd: process.cwd() });
    if (flags.path) return flags.json ? printJson({ file }) : print(file);
    const run = runLimits(loaded.settings, process.env);
    const settings = { ...loaded.settings, run: run.limits };
    const sources = { ...loaded.sources, ...run.sources };
    const warnings = [...loaded.warnings, ...run.warnings];
    if (flags.json) printJson({ settings, sources, file, warnings });
    else print(linedUp(allRows(settings, sources).map((row) => row.map(printableLine))));
    for (const warning of warnings) warn(warning);
    return warnings.length > 0 ? EXIT.failure : EXIT.success;
  },
});

/** A long value, such as a command, stands out of the column, so that it does not push every source off the screen. */
function linedUp(rows: string[][]): string {
  const isShort = ([setting = ""]: string[]) => setting.length <= MAX_LINED_UP_CHARS;
  const lines = table(rows.filter(isShort)).split("\n");
  return rows.map((row) => (isShort(row) ? lines.shift() : row.join("  "))).join("\n");
}

const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && (!Array.isArray(value) || typeof value[0] === "object");

/** Each key and each colour is a setting. Those that are not set share one row. */
function allRows(settings: object, sources: Sources): string[][] {
  const rows = settingKeys().flatMap((key) => {
    const value = key
      .split(".")
      .reduce<unknown>((above, name) => (isTable(above) ? above[name] : undefined), settings);
    const own = value === undefined ? [] : rowsOf(key, value, sources[key] ?? "default");
    return own.length > 0 ? own : [[key.replace(/^(keys|theme)\..*/, "$1.*"), "# not set"]];
  });
  return rows.filter(([key], at) => rows.findIndex(([other]) => other === key) === at);
}

function rowsOf(key: string, value: unknown, source: string): string[][] {
  if (!isTable(value)) return [[`${key} = ${settingText(key, value)}`, `# ${source}`]];
  return Object.entries(value).flatMap(([name, inner]) => rowsOf(`${key}.${name}`, inner, source));
}
