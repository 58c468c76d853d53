/** Every setting, with its default. The comment on each is its text in docs/reference/settings.md. */
import { errorMessage, printable, printableLine } from "@cueloop/schema";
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

const WrittenDuration = v.union([v.string(), v.number()], 'Expected a duration such as "500ms" or "2s"');

/** `"2s"`, or a number of milliseconds unless it `needsUnit`. It is read as milliseconds. */
const duration = (minMs: number, maxMs: number, { needsUnit = false } = {}) =>
  v.pipe(
    WrittenDuration,
    v.rawTransform(({ dataset, addIssue, NEVER }) => {
      const written = String(dataset.value).trim();
      if (needsUnit && /^[\d.]+$/.test(written)) {
        addIssue({
          message: `${written} has no unit. Write "${written}s" for seconds, or "${written}m" for minutes`,
        });
        return NEVER;
      }
      try {
        return parseDuration("It", String(dataset.value), "ms");
      } catch (error) {
        addIssue({ message: `${errorMessage(error)} Write it as "500ms" or "2s"` });
        return NEVER;
      }
    }),
    v.check((ms) => ms >= minMs && ms <= maxMs, `Expected from ${minMs} to ${maxMs} milliseconds`),
  );

export const isDuration = (schema: { wrapped?: object; pipe?: readonly unknown[] }): boolean =>
  schema.wrapped ? isDuration(schema.wrapped) : schema.pipe?.[0] === WrittenDuration;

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
    /** The comment. */
    prompt: text,
    /** What `/name` and `--action` call it. By default, the first three words of the prompt. */
    name: v.optional(
      v.pipe(
        text,
        v.normalize("NFC"),
        v.regex(/^[\p{L}\p{M}\p{N}_-]+$/u, "Expected letters, digits and dashes"),
      ),
    ),
    /** A second paragraph. */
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
/** In other tools, `timeout = 30` means seconds or minutes, so reading it as milliseconds would surprise. */
const commandTimeout = v.optional(duration(1, Number.MAX_SAFE_INTEGER, { needsUnit: true }), "10m");

/** A key that is misspelt could make a check run where it should not, so it costs the whole entry. */
const CheckSchema = v.strictObject(
  {
    /** What the screens call it. */
    name: v.pipe(
      text,
      v.maxLength(40, "Expected up to 40 characters"),
      v.check((name) => printableLine(name) === name, "Expected no control codes"),
    ),
    /** Text for `/bin/sh`, which runs in the root of the work tree. It passes if it exits with 0. */
    command: v.pipe(
      text,
      // In a file with Windows line ends, a command of several lines has them too.
      v.transform((command) => command.replaceAll("\r\n", "\n")),
      v.check((command) => printable(command) === command, "Expected no control codes"),
    ),
    /** The repositories that it is for, as folders that start with `/` or `~/`. Unset, it is for all. */
    repos: v.optional(listOf(v.pipe(text, v.regex(/^~?\//, "Expected a folder that starts with / or ~/")))),
    /** How long it may run. It needs a unit. */
    timeout: commandTimeout,
    /** With `return`, a failure goes back to the agent, at most twice in a row, before it reaches you. */
    on_failure: v.optional(oneOf(["show", "return"]), "show"),
  },
  "Expected a name and a command in each [[checks]], and otherwise only repos, timeout and on_failure",
);

/** `runLimits` lays the environment over these. */
export const RUN_LIMITS = {
  /** Turns at once, and warm processes, of one kind. */
  max_parallel: limit(8),
  /** Turns running and queued, of one kind. */
  max_pending: limit(16),
  /** Agent processes in all. An idle one makes room. */
  max_agents: limit(30),
  /** How long a warm process is kept unused. */
  idle: timeLimit(10 * 60_000),
  /** How long a dialog is kept unanswered. */
  dialog_timeout: timeLimit(8 * 3_600_000),
  /** How long an agent may take to start. */
  ready_timeout: timeLimit(60_000),
  /** How long a prompt may go untaken, or a screen be unreadable. A frozen agent is given twice this. */
  stall_timeout: timeLimit(20_000),
  /** How long the log of an unused conversation is kept. An hour at least. */
  log_keep: v.optional(duration(3_600_000, Number.MAX_SAFE_INTEGER), 30 * 86_400_000),
  /** The size of a prompt with its environment. */
  max_request_bytes: limit(4 * 2 ** 20),
  /** The size of the events that a caller has yet to read. */
  max_response_bytes: limit(64 * 2 ** 20),
  /** How long a client may be silent in the middle of a request. */
  socket_timeout: timeLimit(30_000),
  /** How long one request may take to arrive. */
  socket_max_lifetime: timeLimit(5 * 60_000),
};

export const SettingsSchema = table({
  panes: table({
    /** The time between looks at tmux, from 50 ms to a minute. Unset, it is about a second. */
    refresh: v.optional(duration(50, 60_000)),
    /** With `false`, no screen text goes into the list, the socket, MCP or a notification. */
    excerpts: flag(true),
    /** Stand in for ilmari: publish under its socket, names and meaning of the states. */
    ilmari: flag(false),
  }),
  notifications: table({
    /** The states to be told of. `[]` turns notifications off. */
    on: v.optional(listOf(oneOf(["needs-input", "done"])), ["needs-input", "done"]),
    /** How: the `bell` of each attached terminal, the `tmux` status line, or the `desktop`. */
    via: v.optional(listOf(oneOf(["bell", "tmux", "desktop"])), ["bell", "tmux"]),
    /** Also run for each notification: text for `/bin/sh`, or a list of a program and its arguments. */
    command: v.optional(
      v.union(
        [text, v.tupleWithRest([text], v.string())],
        "Expected a shell command, or a list of a program and its arguments",
      ),
    ),
  }),
  web: table({
    /** Push services that a paired browser may use, besides those of Chrome, Firefox, Safari and Edge. */
    push_services: v.optional(
      listOf(v.pipe(text, v.url('Expected an address such as "https://push.example.org"'))),
      [],
    ),
  }),
  cleanup: table({
    /** Days from a review's verdict to its removal. With 0, none is removed. */
    period_days: v.optional(
      v.pipe(v.number("Expected a number of days, with no quotes"), v.minValue(0, "Expected 0 or more")),
      30,
    ),
  }),
  snapshots: table({
    /** Whether the work trees of agents are recorded, which `diff --by` and `undo` need. */
    enabled: flag(true),
    /** Days for which a snapshot is kept. */
    keep_days: limit(14),
    /** The size of all snapshots together. Beyond it, the oldest are removed. */
    max_megabytes: limit(1024),
    /** A larger file is left out, and named. */
    max_file_megabytes: limit(10),
  }),
  inbox: table({
    /** Whether the preview starts open. */
    preview: flag(true),
    /** When a jump closes the inbox: only in a tmux popup, always or never. */
    close_on_jump: v.optional(oneOf(["popup", "always", "never"]), "popup"),
  }),
  ui: table({
    /** `cueloop` is dark or light to match the terminal. `terminal` uses the terminal's own 16 colours. */
    theme: v.optional(oneOf(THEMES), "cueloop"),
    /** Side by side, stacked, or whichever fits the width. */
    diff_view: v.optional(oneOf(["auto", "split", "stacked"]), "auto"),
    /** Wrap long lines. */
    wrap: flag(true),
    /** Show changes of whitespace alone. */
    whitespace: flag(true),
    /** List the files or headings at the side, on a screen of 100 columns or more. */
    sidebar: flag(true),
    /** Take the mouse. */
    mouse: flag(true),
    /** A shell command, such as `"code --wait"`. Unset, it is `$VISUAL`, `$EDITOR` or `vi`. */
    editor: v.optional(text),
  }),
  /** One colour of the theme, replaced. */
  theme: table(each(THEME_TOKENS, colour)),
  /** Canned comments, which replace the built-in ones. */
  actions: v.optional(v.array(ActionSchema, "Expected tables. Write each as [[actions]]")),
  /** Commands that are run on each round of a diff. Those in a repository's file run only after `cueloop check --allow`. */
  checks: v.optional(v.array(CheckSchema, "Expected tables. Write each as [[checks]]")),
  /** The keys of one action of the review screen. */
  keys: table({
    ...each(REVIEW_ACTIONS, listOf(text)),
    /** The keys of one action of the inbox. */
    inbox: v.optional(v.record(v.string(), listOf(text), "Expected a table of actions"), {}),
  }),
  integrations: table({
    /** Whether a review that an agent opens takes the keyboard. Otherwise it opens in the background and is announced. */
    take_focus: flag(false),
    tmux: table({
      /** Where a review opens in tmux, when the command that made it has no terminal. */
      thread_surface: v.optional(oneOf(["window", "pane", "popup", "none"]), "window"),
    }),
    herdr: table({
      /** Where a review opens in herdr, when the command that made it has no terminal. */
      thread_surface: v.optional(oneOf(["tab", "pane", "none"]), "tab"),
    }),
    ghostty: table({
      /** Where a review opens in Ghostty, when the command that made it has no terminal. */
      thread_surface: v.optional(oneOf(["tab", "pane", "window", "none"]), "tab"),
    }),
  }),
  critique: table({
    /** Whether each new round of a diff or a plan is given to a critic. */
    auto: flag(false),
    /** The kinds to use as the critic, best first. The first that is installed and is not the author's is taken. */
    agents: v.optional(listOf(text)),
    /** What a critic is told to look at, unless `--focus` says something else. */
    focus: v.optional(text),
    /** How long a critic may take over one prompt. It needs a unit. */
    timeout: commandTimeout,
  }),
  run: table(RUN_LIMITS),
  // `mergeProfiles` checks these, since a table is only a Profile once it lies over the built-in one.
  /** Adds a kind of agent, or changes a built-in one key by key. */
  agents: v.optional(v.unknown()),
});

export type Settings = v.InferOutput<typeof SettingsSchema>;

/**
 * The keys and tables that a repository's file may set: looks and keys. Anyone can write such a file, so nothing
 * that names a command, a path or an integration belongs here.
 */
const REPOSITORY_KEYS: readonly string[] = [
  "inbox.preview",
  "keys",
  "theme",
  ...["theme", "diff_view", "wrap", "sidebar", "mouse"].map((key) => `ui.${key}`),
];

export const repositoryMaySet = (key: string) =>
  REPOSITORY_KEYS.some((open) => `${key}.`.startsWith(`${open}.`));

/** Lists that are one value. Without one of its words, a command would be another command. */
export const WHOLE_LISTS: readonly string[] = ["notifications.command"];

/** Put on `j` or Enter by a repository, these would start a program or send a verdict at a key meant for reading. */
export const PERSONAL_KEYS: readonly string[] = [
  "keys.edit",
  "keys.edit_document",
  "keys.submit",
  "keys.critique",
];
