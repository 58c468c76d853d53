/** Adds cueloop's hooks and MCP server to a JSON settings file, beside the person's own. */
import * as v from "valibot";
import { type Edit, cannotEdit } from "../edit.ts";
import { JsonText, type Path } from "./jsonc.ts";
import { isOurHook, isOurServer, NAME_TAKEN } from "../launcher.ts";

export interface JsonPart {
  install(json: JsonText): void;
  remove(json: JsonText): void;
}

export interface Hook {
  event: string;
  matcher?: string;
  handler: { command: string } & Record<string, unknown>;
}

export function jsonEdit(
  file: string,
  holds: string,
  parts: JsonPart[],
  { allowTrailingComma = false } = {},
): Edit {
  const apply = (step: keyof JsonPart) => (text: string) => {
    const json = new JsonText(text, { allowTrailingComma });
    const before = json.text;
    for (const part of parts) part[step](json);
    if (json.text === before) return text;
    // Parsing it again makes sure that what is written can be read.
    return new JsonText(json.text, { allowTrailingComma }).isEmpty ? "" : json.text;
  };
  return { file, holds, install: apply("install"), remove: apply("remove") };
}

const listAt = (json: JsonText, path: Path): unknown[] => {
  const value = json.get(path);
  return Array.isArray(value) ? value : [];
};

/** The hooks are listed from the last to the first, so that deleting one moves none of the others. */
function ourHooks(json: JsonText) {
  const events = Object.keys(json.get(["hooks"]) ?? {});
  const found = events.flatMap((event) =>
    listAt(json, ["hooks", event]).flatMap((_, at) => {
      const group = ["hooks", event, at];
      return listAt(json, [...group, "hooks"]).flatMap((handler, index) =>
        v.is(v.object({ command: v.string() }), handler) && isOurHook(handler.command)
          ? [{ event, matcher: json.get([...group, "matcher"]), group, path: [...group, "hooks", index] }]
          : [],
      );
    }),
  );
  return found.reverse();
}

export function hooksPart(wanted: Hook[]): JsonPart {
  return {
    install(json) {
      for (const { event, matcher, handler } of wanted) {
        const there = ourHooks(json).find((hook) => hook.event === event && hook.matcher === matcher);
        if (there) {
          for (const [key, value] of Object.entries(handler)) json.set([...there.path, key], value);
        } else {
          const group = { matcher, hooks: [{ type: "command", ...handler }] };
          json.set(["hooks", event, listAt(json, ["hooks", event]).length], group);
        }
      }
    },
    remove(json) {
      for (const { group, path } of ourHooks(json)) {
        json.delete(listAt(json, [...group, "hooks"]).length === 1 ? group : path);
      }
    },
  };
}

/** In an existing entry, only the way to run cueloop is brought up to date. The person's flags stay. */
export function serverPart(table: string, argv: string[], shape: (argv: string[]) => object): JsonPart {
  const path = [table, "cueloop"];
  const wordsIn = (json: JsonText) =>
    [json.get([...path, "command"]), json.get([...path, "args"]) ?? []].flat();
  return {
    install(json) {
      if (json.get(path) === undefined) return json.set(path, shape([...argv, "mcp"]));
      const words = wordsIn(json);
      if (!isOurServer(words)) throw cannotEdit(...NAME_TAKEN);
      const entry = Object.entries(shape([...argv, ...words.slice(words.indexOf("mcp"))]));
      for (const [key, value] of entry)
        if (key === "command" || key === "args") json.set([...path, key], value);
    },
    remove(json) {
      if (isOurServer(wordsIn(json))) json.delete(path);
    },
  };
}
