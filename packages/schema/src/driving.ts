/** The parts of a Profile that say where an agent keeps its conversations, and how to drive it. */
import * as v from "valibot";

const Text = v.pipe(v.string(), v.nonEmpty("Expected some text"));
const Words = v.array(v.string());
const Count = v.pipe(v.number(), v.integer(), v.minValue(0));

export const TranscriptSchema = v.strictObject({
  format: v.picklist(["claude", "codex", "gemini", "pi", "copilot", "qwen"]),
  /** Under the home folder. */
  dir: Text,
  /** An environment variable of the agent that replaces `dir`. */
  dir_variable: v.optional(Text),
  /** An environment variable of the agent that replaces the home folder. */
  home_variable: v.optional(Text),
  /** Under `dir`. `*` is any part of a name, `{id}` the conversation's id and `{id8}` its first eight characters. */
  file: Text,
  /** The folder under `dir` with the conversations of one `{cwd}`, in which all but letters and digits are dashes. */
  folder: v.optional(Text),
  /** A pattern for an argument, or a variable's name, that makes the agent keep its conversations somewhere else. */
  moved_by: v.optional(Text),
});

const Variables = v.record(Text, v.string());
const Files = v.record(v.pipe(Text, v.regex(/^(?!.*\.\.)[\w./-]+$/)), v.string());

/** `{dir}` in `args`, `env`, `json_env` and `files` is a folder that is private to one launch. */
export const DrivingSchema = v.strictObject({
  command: Text,
  args: v.optional(Words, []),
  env: v.optional(Variables, {}),
  /** Variables that hold a JSON object. These items are added to the lists that the caller has there. */
  json_env: v.optional(v.record(Text, v.record(Text, Words)), {}),
  /** Variables under which the agent would not be interactive. */
  unset_env: v.optional(Words, []),
  /** False for an agent that drops the frame of its composer once it knows the terminal's colours. */
  tell_colours: v.optional(v.boolean(), true),
  /** Written to `{dir}`, by path. */
  files: v.optional(Files, {}),
  /** The format of `{dir}/notes.jsonl`, to which hooks or plugins among those files append. */
  notes: v.optional(v.picklist(["claude-hooks", "entries"])),
  /**
   * What is laid over the fields above for a critic, so that its model can change nothing and meets no dialog about a
   * tool. `args` are added to those above. An agent without this cannot be a critic.
   */
  read_only: v.optional(
    v.strictObject({
      args: v.optional(Words),
      env: v.optional(Variables),
      files: v.optional(Files),
      /** True for an agent that would load a repository's plugins. It is started in an empty folder. */
      outside: v.optional(v.boolean()),
      /** False for an agent that then has no tool that reads. Its prompt holds the changed files too. */
      reads_files: v.optional(v.boolean()),
    }),
  ),
  /** Flags that would break the driver. */
  refused_flags: v.optional(Words, []),
  /** Flags that the agent obeys only in its print mode, and would silently ignore here. */
  print_only_flags: v.optional(Words),
  /**
   * How `--max-turns` is kept. By default the agent is interrupted when the tools of its last allowed reply return.
   * With `hooks`, its hooks or plugin run no tool of a reply beyond the number in `{dir}/max-replies`. With `none`,
   * an interrupt comes too late, and the flag is refused. With `late`, it may come too late, and the flag brings a warning.
   */
  reply_limit: v.optional(v.picklist(["hooks", "late", "none"])),
  /** Settings that would break the driver, wherever in an argument they are named. */
  refused_settings: v.optional(v.array(Text)),

  /** Arguments, with `{model}` or `{id}`. An agent that lacks one cannot do that. */
  model: v.optional(Words),
  resume: v.optional(Words),
  fork: v.optional(Words),
  session_id: v.optional(Words),

  /** Where the conversation's id comes from. The first group of `match` is the id, or its start. */
  id: v.variant("from", [
    v.strictObject({ from: v.picklist(["notes", "first-prompt"]) }),
    /** It is chosen with `session_id` at launch, so a process serves one conversation. */
    v.strictObject({ from: v.literal("launch") }),
    v.strictObject({ from: v.literal("title"), match: Text }),
    /** It is chosen with `session_id` at launch, and asked for with `command` after a reset. */
    v.strictObject({ from: v.literal("command"), command: Text, match: Text }),
  ]),
  /** Patterns for an agent whose title says whether it is at work. */
  title: v.optional(v.strictObject({ working: Text, ready: Text })),
  /** The command that starts a new conversation. Without one, a process serves one conversation. */
  reset: v.optional(Text),
  /** What its picker shows for `reset`. For an agent that gives a command to the model until it has loaded them. */
  reset_listed: v.optional(Text),
  /** Pasted after a slash command to close its picker, where Enter would run whichever command is highlighted. */
  command_end: v.optional(Text),
  /** A process holds on to every conversation that it has been in, and has to end before one is resumed. */
  locks_past: v.optional(v.boolean(), false),
  /** The keys that stop a turn. */
  interrupt: v.optional(Words, ["\x1b"]),

  /**
   * The way in for text that a paste would change. With `editor`, Ctrl-G opens `$EDITOR`. With `swap`, a plugin puts
   * the text of `{dir}/prompt` in place of what was typed.
   */
  exact: v.optional(v.picklist(["editor", "swap"])),
  /** The longest paste that arrives unchanged. */
  paste_limit: v.optional(v.strictObject({ chars: Count, lines: Count })),
  /** An Enter that comes sooner after a paste is taken for a line break. */
  enter_delay_ms: v.optional(Count, 0),
});

export type Driving = v.InferOutput<typeof DrivingSchema>;
