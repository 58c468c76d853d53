/** The MCP server's table in Codex's config.toml. Codex edits that file too, so the table is found by parsing. */
import { isDeepStrictEqual } from "node:util";
import { errorMessage } from "@cueloop/schema";
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import * as v from "valibot";
import { appendLines, cutLines, type Edit, cannotEdit } from "../edit.ts";
import { isOurServer, NAME_TAKEN } from "../launcher.ts";

/** The list that version 0.1 wrote. Any other list is the person's, and is kept. */
const FIRST_PASSED_ON = [
  "CUELOOP_HOME",
  "CUELOOP_CONFIG",
  "CODEX_HOME",
  "XDG_CONFIG_HOME",
  "XDG_RUNTIME_DIR",
  "TMUX",
  "TMUX_TMPDIR",
];

/** Codex passes only these variables on to the server. The later ones say where a review can open. */
const PASSED_ON = [
  ...FIRST_PASSED_ON,
  "HERDR_ENV",
  "HERDR_PANE_ID",
  "HERDR_SESSION",
  "HERDR_SOCKET_PATH",
  "TERM_PROGRAM",
  "__CFBundleIdentifier",
];

const WithServer = v.object({
  mcp_servers: v.object({
    cueloop: v.object({
      command: v.optional(v.unknown()),
      args: v.optional(v.unknown()),
      env_vars: v.optional(v.unknown()),
    }),
  }),
});

const list = (words: string[]) => `[${words.map((word) => JSON.stringify(word)).join(", ")}]`;

function read(text: string) {
  let program: AST.TOMLProgram;
  try {
    // A space in place of the byte order mark keeps the offsets.
    program = parseTOML(text.replace(/^\uFEFF/, " "), { tomlVersion: "1.1" });
  } catch (error) {
    const place = error instanceof ParseError ? ` Line ${error.lineNumber}:` : "";
    throw cannotEdit(`it is not valid TOML.${place} ${errorMessage(error)}.`);
  }
  const parsed = v.safeParse(WithServer, getStaticTOMLValue(program));
  const entry = parsed.success ? parsed.output.mcp_servers.cueloop : undefined;
  const tables = program.body[0].body.flatMap((node) =>
    node.type === "TOMLTable" && node.resolvedKey[0] === "mcp_servers" && node.resolvedKey[1] === "cueloop"
      ? [node]
      : [],
  );
  return { words: entry && [entry.command, entry.args ?? []].flat(), variables: entry?.env_vars, tables };
}

export function codexConfig(file: string, argv: string[]): Edit {
  const [program = "", ...args] = argv;
  const table = [
    "[mcp_servers.cueloop]",
    `command = ${JSON.stringify(program)}`,
    `args = ${list([...args, "mcp"])}`,
    `env_vars = ${list(PASSED_ON)}`,
  ];

  function add(text: string): string {
    const added = appendLines(text, table);
    try {
      read(added);
      return added;
    } catch {
      throw cannotEdit(
        "its mcp_servers cannot take another table.",
        "Write each server as [mcp_servers.NAME], and run cueloop setup again.",
      );
    }
  }

  return {
    file,
    holds: "MCP server",
    install(text) {
      const { words, variables, tables } = read(text);
      if (!words) return add(text);
      if (!isOurServer(words)) throw cannotEdit(...NAME_TAKEN);
      const wanted = [...argv, ...words.slice(words.indexOf("mcp"))];
      const values = new Map<string, string>();
      if (list(wanted) !== list(words))
        values.set("command", JSON.stringify(program)).set("args", list(wanted.slice(1)));
      if (isDeepStrictEqual(variables, FIRST_PASSED_ON)) values.set("env_vars", list(PASSED_ON));
      const pairs = tables.find(({ resolvedKey }) => resolvedKey.length === 2)?.body ?? [];
      return pairs.reduceRight((edited, { key, value: { range } }) => {
        const value = values.get(getStaticTOMLValue(key).join("."));
        return value ? edited.slice(0, range[0]) + value + edited.slice(range[1]) : edited;
      }, text);
    },
    remove(text) {
      const { words, tables } = read(text);
      if (!words || !isOurServer(words)) return text;
      if (tables.length === 0)
        throw cannotEdit("cueloop's server is not a table of its own there.", "Take it out by hand.");
      return tables.reduceRight((edited, { range }) => cutLines(edited, ...range), text);
    },
  };
}
