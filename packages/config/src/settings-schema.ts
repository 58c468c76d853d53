/** Every setting, with its default. To add one, add its line here and its row in docs/config.md. */
import { errorMessage } from "@cueloop/schema";
import * as v from "valibot";
import { parseDuration } from "./duration.ts";
import { REVIEW_ACTIONS, THEME_TOKENS, THEMES } from "./screen-words.ts";

/** A TOML table. Each of its keys is checked alone, so that one bad value costs no other. */
const table = <const E extends v.ObjectEntries>(entries: E) =>
  v.pipe(v.optional(v.any(), {}), v.object(entries));

const flag = (byDefault: boolean) =>
  v.optional(v.boolean("Expected true or false, with no quotes"), byDefault);

const oneOf = <const T extends readonly string[]>(words: T) =>
  v.picklist(words, `Expected one of ${words.map((word) => `"${word}"`).join(", ")}`);

/** A list, or one item with no brackets. */
const listOf = <T extends v.GenericSchema<string>>(item: T) =>
  v.pipe(
    v.unknown(),
    v.transform((value): unknown[] => (Array.isArray(value) ? value : [value])),
    v.array(item),
  );

/** `"2s"`, or a number of milliseconds. It is read as milliseconds. */
const duration = (minMs: number, maxMs: number) =>
  v.pipe(
    v.union([v.string(), v.number()], 'Expected a duration such as "500ms" or "2s"'),
    v.rawTransform(({ dataset, addIssue, NEVER }) => {
      try {
        return parseDuration("It", String(dataset.value), "ms");
      } catch (error) {
        addIssue({ message: `${errorMessage(error)} Write it as "500ms" or "2s"` });
        return NEVER;
      }
    }),
    v.check((ms) => ms >= minMs && ms <= maxMs, `Expected from ${minMs} to ${maxMs} milliseconds`),
  );

const text = v.pipe(v.string("Expected text in quotes"), v.nonEmpty("Expected some text"));

const colour = v.pipe(
  v.string("Expected a colour in quotes"),
  v.regex(
    /^(?:#[\da-fA-F]{6}|black|red|green|yellow|blue|magenta|cyan|white)$/,
    'Expected a colour such as "#5fc6d6" or "cyan"',
  ),
);

/** One optional key for each name. */
const each = <N extends string, T extends v.GenericSchema>(names: readonly N[], schema: T) =>
  v.entriesFromList(names, v.optional(schema));

const ActionSchema = v.object(
  {
    prompt: text,
    name: v.optional(v.pipe(text, v.regex(/^[\w-]+$/, "Expected letters, digits and dashes"))),
    metadata: v.optional(text),
  },
  "Expected a prompt in each [[actions]]",
);

const positive = v.pipe(
  v.number("Expected a number"),
  v.integer("Expected a whole number"),
  v.minValue(1, "Expected 1 or more"),
);
const limit = (byDefault: number) => v.optional(positive, byDefault);
const timeLimit = (defaultMs: number) => v.optional(duration(1, Number.MAX_SAFE_INTEGER), defaultMs);

/** `runLimits` lays the environment over these. */
export const RUN_LIMITS = {
  max_parallel: limit(8),
  max_pending: limit(16),
  max_agents: limit(30),
  idle: timeLimit(10 * 60_000),
  dialog_timeout: timeLimit(8 * 3_600_000),
  ready_timeout: timeLimit(60_000),
  stall_timeout: timeLimit(20_000),
  log_keep: v.optional(duration(3_600_000, Number.MAX_SAFE_INTEGER), 30 * 86_400_000),
  max_request_bytes: limit(4 * 2 ** 20),
  max_response_bytes: limit(64 * 2 ** 20),
  socket_timeout: timeLimit(30_000),
  socket_max_lifetime: timeLimit(5 * 60_000),
};

export const SettingsSchema = table({
  panes: table({
    refresh: v.optional(duration(50, 60_000)),
    excerpts: flag(true),
    ilmari: flag(false),
  }),
  notifications: table({
    on: v.optional(listOf(oneOf(["needs-input", "done"])), ["needs-input", "done"]),
    via: v.optional(listOf(oneOf(["bell", "tmux", "desktop"])), ["bell", "tmux"]),
    command: v.optional(
      v.union(
        [text, v.tupleWithRest([text], v.string())],
        "Expected a shell command, or a list of a program and its arguments",
      ),
    ),
  }),
  cleanup: table({
    period_days: v.optional(
      v.pipe(v.number("Expected a number of days, with no quotes"), v.minValue(0, "Expected 0 or more")),
      30,
    ),
  }),
  inbox: table({
    preview: flag(true),
    close_on_jump: v.optional(oneOf(["popup", "always", "never"]), "popup"),
  }),
  ui: table({
    theme: v.optional(oneOf(THEMES), "cueloop"),
    diff_view: v.optional(oneOf(["auto", "split", "stacked"]), "auto"),
    wrap: flag(true),
    whitespace: flag(true),
    sidebar: flag(true),
    mouse: flag(true),
    editor: v.optional(text),
  }),
  theme: table(each(THEME_TOKENS, colour)),
  actions: v.optional(v.array(ActionSchema, "Expected tables. Write each as [[actions]]")),
  keys: table({
    ...each(REVIEW_ACTIONS, listOf(text)),
    inbox: v.optional(v.record(v.string(), listOf(text), "Expected a table of actions"), {}),
  }),
  integrations: table({
    tmux: table({ thread_surface: v.optional(oneOf(["window", "pane", "popup", "none"]), "window") }),
    herdr: table({ thread_surface: v.optional(oneOf(["tab", "pane", "none"]), "tab") }),
    ghostty: table({ thread_surface: v.optional(oneOf(["tab", "pane", "window", "none"]), "tab") }),
  }),
  run: table(RUN_LIMITS),
  /** `mergeProfiles` checks these, since a table is only a Profile once it lies over the built-in one. */
  agents: v.optional(v.unknown()),
});

export type Settings = v.InferOutput<typeof SettingsSchema>;

/**
 * The keys and tables that a repository's file may set: looks and keys. Anyone can write such a file, so nothing
 * that names a command, a path or an integration belongs here.
 */
export const REPOSITORY_KEYS: readonly string[] = [
  "inbox.preview",
  "keys",
  "theme",
  ...["theme", "diff_view", "wrap", "sidebar", "mouse"].map((key) => `ui.${key}`),
];

/** Put on `j` or Enter by a repository, these would start the editor or send a verdict at a key meant for reading. */
export const PERSONAL_KEYS: readonly string[] = ["keys.edit", "keys.edit_document", "keys.submit"];
