import { mergeProfiles } from "@cueloop/agents";
import { loadSettings } from "@cueloop/config/settings";
import { printableLine } from "@cueloop/schema";
import { command } from "../command.ts";
import { EXIT } from "../exit-codes.ts";
import { print, printJson, say, table } from "../output.ts";

export const config = command({
  summary: "Show the settings and the file that each comes from; exit 1 if one is wrong",
  flags: {
    json: { help: "print settings, sources, file and warnings" },
    path: { help: "print only the path of your settings file" },
  },
  examples: ["cueloop config", '$EDITOR "$(cueloop config --path)"'],
  run({ flags }) {
    const { settings, sources, file, ...loaded } = loadSettings({ cwd: process.cwd() });
    if (flags.path) return print(file);
    const ofProfiles = mergeProfiles(settings.agents).warnings.map((warning) => `${file}: ${warning}`);
    const warnings = [...loaded.warnings, ...ofProfiles];
    if (flags.json) printJson({ settings, sources, file, warnings });
    else print(table(rowsOf(settings, "", sources).map((row) => row.map(printableLine))));
    for (const warning of warnings) say(`cueloop: ${warning}`);
    return warnings.length > 0 ? EXIT.failure : EXIT.success;
  },
});

function rowsOf(
  values: object,
  prefix: string,
  sources: Record<string, string>,
  above = "default",
): string[][] {
  return Object.entries(values).flatMap(([name, value]: [string, unknown]) => {
    const key = prefix + name;
    const source = sources[key] ?? above;
    if (
      typeof value !== "object" ||
      value === null ||
      (Array.isArray(value) && typeof value[0] !== "object")
    ) {
      return [[`${key} = ${JSON.stringify(value)}`, `# ${source}`]];
    }
    return rowsOf(value, `${key}.`, sources, source);
  });
}
