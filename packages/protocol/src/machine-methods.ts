/** The list of other machines, and the state of the link to each. */
import * as v from "valibot";
import { callerEnvironment, EmptyObject, type MethodDefinition } from "./row.ts";

/** A name is ssh's destination, and is also the part of an id before its slash. */
export const MachineNameSchema = v.pipe(
  v.string(),
  v.check((name) => !name.startsWith("-"), "A machine's name cannot start with a dash"),
  v.excludes("/", "A machine's name cannot hold a slash"),
  v.check((name) => name.toLowerCase() !== "local", 'The name "local" stands for this machine'),
  v.regex(/^\w[\w.@:+-]{0,99}$/, "A machine's name has 1 to 100 letters, digits and . _ - + @ :"),
);

/** These options of ssh say how to reach a machine. The others run something, forward something or hide its errors. */
const SSH_OPTION = /^-(?=.)[46aCKkTx]*(?:([BbcFIiJlmoPpS])(.*))?$/s;

/** Returns the first word that is no such option. ssh would take a bare word for the destination. */
function strayWord(words: string[]): string | undefined {
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? "";
    const match = SSH_OPTION.exec(word);
    const takesNextWord = match?.[2] === "";
    if (!match || (takesNextWord && ++at === words.length)) return word;
  }
  return undefined;
}

export const SshArgsSchema = v.pipe(
  v.array(v.pipe(v.string(), v.excludes("\0"))),
  v.check(
    (words) => strayWord(words) === undefined,
    ({ input }) =>
      `${JSON.stringify(strayWord(input))} is not a whole ssh option that says how to reach a machine`,
  ),
);

const LinkFaultSchema = v.object({
  /** This is any string, so that a newer daemon's causes do not break an older client. docs/reference/machines.md lists them. */
  cause: v.string(),
  message: v.string(),
  hint: v.string(),
});
export type LinkFault = v.InferOutput<typeof LinkFaultSchema>;

const MachineStatusSchema = v.variant("type", [
  /** The first attempt has not ended. During later attempts the link stays `lost`. */
  v.object({ type: v.literal("connecting") }),
  /** `version` is that of the machine's daemon. */
  v.object({ type: v.literal("connected"), version: v.string() }),
  v.object({ type: v.literal("lost"), since: v.string(), ...LinkFaultSchema.entries }),
]);
export type MachineStatus = v.InferOutput<typeof MachineStatusSchema>;

const MachineSchema = v.object({
  name: v.string(),
  sshArgs: v.array(v.string()),
  status: MachineStatusSchema,
});
export type Machine = v.InferOutput<typeof MachineSchema>;

export const machineMethods = {
  /** Gives the other machines, in the order in which they were added. */
  "machines.list": {
    role: "owner",
    params: v.object({
      /** Tries each link that is down again, and answers when those attempts have ended or this time is up. */
      retryMs: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(60_000))),
    }),
    result: v.object({ machines: v.array(MachineSchema) }),
  },
  /** Connects to a machine and stores it, in place of any of that name. If the status is `lost`, nothing was stored. */
  "machines.add": {
    role: "owner",
    params: v.object({
      name: MachineNameSchema,
      /** Options for ssh. Paths in them are absolute. */
      sshArgs: v.optional(SshArgsSchema, () => []),
      /** Of these variables, those that ssh needs are stored, such as `PATH` and `SSH_AUTH_SOCK`. */
      env: callerEnvironment,
    }),
    result: MachineSchema,
  },
  /** Closes the link to a machine and forgets it. Nothing changes on that machine. */
  "machines.remove": { role: "owner", params: v.object({ name: v.string() }), result: EmptyObject },
} as const satisfies Record<string, MethodDefinition>;
