/** A Profile is all that cueloop knows of one kind of agent. It is plain data, so TOML can hold it. */
import * as v from "valibot";
import { AgentReasonSchema, DONE_REASONS, NEEDS_INPUT_REASONS } from "./agent-state.ts";
import { DialogLayoutSchema } from "./dialog.ts";
import { DrivingSchema, TranscriptSchema } from "./driving.ts";

const Text = v.pipe(v.string(), v.nonEmpty("Expected some text"));
/** The source of a regular expression. It is matched against one line at a time, in any case. */
const Pattern = Text;
const AtLeastTwo = v.pipe(v.number(), v.integer(), v.minValue(2));
const list = <T extends v.GenericSchema>(item: T) => v.optional(v.array(item), []);

/** One way in which an agent draws the place where a person types. */
const ComposerShapeSchema = v.strictObject({
  /** The line over the text. Without it, the text starts at `prompt`, or where `gutter` starts. */
  top: v.optional(Pattern),
  /** The line under the text. Without it, the text ends at a blank line. */
  bottom: v.optional(Pattern),
  /** What starts the first line of text. */
  prompt: v.optional(Pattern),
  /** What starts every line of text. */
  gutter: v.optional(Pattern),
  /** A line a little above `top`, for agents that draw past prompts in the shape of the composer. */
  header: v.optional(Pattern),
  /** How a dialog's first line looks, for agents that draw dialogs inside the composer's frame. */
  dialog_start: v.optional(Pattern),
  /** How many of the last lines inside the frame are labels and not text. */
  label_rows: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0))),
});

/** The parts of a pane that a rule can look at. docs/reference/agents.md draws them. */
const ZoneSchema = v.picklist([
  "title",
  "screen",
  "history",
  "status",
  "notice",
  "adjacent",
  "frame",
  "footer",
  "tail",
  "dialog",
]);

const RuleSchema = v.pipe(
  v.strictObject({
    name: Text,
    zone: ZoneSchema,
    match: Pattern,
    /** The rule is skipped when a line of the same zone matches this. */
    unless: v.optional(Pattern),
    /** The match must end a heading that is centred on the screen, as that of a floating dialog is. */
    centred: v.optional(v.boolean()),
    /** The match must start the last row of a panel with no frame, which floats over the conversation. */
    in_panel: v.optional(v.boolean()),
    /** The rule holds only while the composer has a draft. */
    with_draft: v.optional(v.boolean()),
    state: v.picklist(["needs-input", "done", "unknown", "running"]),
    reason: v.optional(AgentReasonSchema),
    /** An inference, which the agent's own signal overrules. */
    weak: v.optional(v.boolean()),
  }),
  v.forward(
    v.check(({ state, reason }) => {
      const reasons = { "needs-input": NEEDS_INPUT_REASONS, done: DONE_REASONS, unknown: [], running: [] };
      return reason === undefined || reasons[state].some((allowed) => allowed === reason);
    }, "Expected a reason that belongs to the rule's state"),
    ["reason"],
  ),
);

export const ProfileSchema = v.strictObject({
  kind: v.pipe(v.string(), v.regex(/^[a-z0-9][a-z0-9-]{0,39}$/, "Expected a-z, 0-9 and dashes")),
  label: Text,
  /** The agent was never seen at work, so its screen is never taken for `done` and nothing is typed into it. */
  unchecked: v.optional(v.boolean()),
  identity: v.optional(
    v.strictObject({
      /** Executable names, without folder or extension. */
      commands: list(Text),
      /** Package names or other whole path parts that give away a script with a common name. */
      paths: list(Text),
      /** First arguments with which the program is a server or a tool, and no agent to watch. */
      other_uses: list(Text),
      titles: list(Pattern),
      /** Lines that only this agent draws. */
      screens: list(Pattern),
      /** Lines that it leaves in the shell when it exits. */
      farewells: list(Pattern),
      /** Variables that it sets for its tools. An agent that saw them would act as its child. A last `*` is any ending. */
      tool_env: list(Text),
    }),
    {},
  ),
  screen: v.optional(
    v.strictObject({
      /** With none, the shapes common to most agents are tried. */
      composers: list(ComposerShapeSchema),
      placeholders: list(Pattern),
      /** Its placeholders are dim, so with colour codes only dim text is one. */
      dim_placeholders: v.optional(v.boolean(), false),
      /** It suggests prompts in a colour, under a cursor that has none. What is typed has one colour throughout. */
      tinted_placeholders: v.optional(v.boolean()),
      /** Lines under the composer which say that it runs its text in a shell, where no `!` shows that. */
      shell_modes: list(Pattern),
      /** Lines over the composer which say that nobody is signed in, so that a prompt would start no turn. */
      signed_out: v.optional(v.array(Pattern)),
      /** The characters of a scrollbar in its last column, which are no part of a line. */
      scrollbar: v.optional(Text),
      /** The deepest indent of the agent's own lines. The text of a reply is indented further. */
      margin: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0)), 0),
      /** Lines that are furniture and not output, left out of the excerpt. */
      chrome: list(Pattern),
      /** The first group of each pattern that matches is a part of the model or mode detail. */
      details: list(v.strictObject({ zone: ZoneSchema, match: Pattern })),
    }),
    {},
  ),
  /** The first rule that matches gives the state. */
  rules: list(RuleSchema),
  /** A file in which the agent states what it is doing. */
  signal: v.optional(
    v.strictObject({
      format: v.literal("claude-status"),
      /** Under the home folder. */
      dir: Text,
      /** An environment variable of the agent that replaces `dir`. */
      dir_variable: v.optional(Text),
      /** Under `dir`, with `{pid}` for the agent's process id. */
      file: Text,
    }),
  ),
  /** Text that the agent does not take as a prompt. These patterns see the start of the text as one line. */
  typing: v.optional(
    v.strictObject({
      shell: v.optional(Pattern, String.raw`^\s*!`),
      command: v.optional(Pattern, String.raw`^\s*/[\w:-]*(\s|$)`),
      exit: v.optional(Pattern, String.raw`^\s*[/:]?(exit|quit|q|wq)!?\s*$`),
      /** Where the agent would put a file in place of a word, unless a backslash stands in front. */
      mention: v.optional(Pattern),
      /** A line that the agent would attach as a file, if it were all of a paste. It goes in pieces. */
      attachment: v.optional(Pattern),
      /** The longest paste that the model is told is the user's own. A longer text goes as several. */
      piece: v.optional(v.strictObject({ chars: AtLeastTwo, lines: AtLeastTwo })),
    }),
    {},
  ),
  /** Without it, the agent's dialogs are shown as they are, and answered only in its own terminal. */
  dialogs: v.optional(DialogLayoutSchema),
  transcript: v.optional(TranscriptSchema),
  /** Without it, the agent is watched but cannot be driven. */
  run: v.optional(DrivingSchema),
});

export type Profile = v.InferOutput<typeof ProfileSchema>;
/** A Profile as it is written, where most keys may be left out. */
export type ProfileInput = v.InferInput<typeof ProfileSchema>;
