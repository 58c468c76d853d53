import path from "node:path";
import { isatty } from "node:tty";
import { COPY_FOLDER } from "@cueloop/daemon/internal";
import { type Machine, MachineNameSchema, SshArgsSchema } from "@cueloop/protocol/internal";
import { CueloopError } from "@cueloop/schema";
import * as v from "valibot";
import { command, usageError } from "../../command.ts";
import { withDaemon } from "../../connect.ts";
import { EXIT } from "../../command-line/exit-codes.ts";
import { VERSION } from "../../environment/version.ts";
import { askYesOrNo } from "../../io/ask.ts";
import { printJson, say, warn } from "../../io/output.ts";
import { withProgress } from "../../io/progress.ts";
import { copyBuild } from "./copy-build.ts";

export const add = command({
  summary: "Check the link to a machine, and keep it",
  details:
    "NAME is what you give to ssh: a Host from your ssh config, or user@host. Options for ssh follow --.\n" +
    "The login must need no question. Adding a name again replaces its options.\n" +
    "If cueloop is missing there or too old, it offers to copy this build over.",
  usageHint:
    "Options for ssh come after --, and the machine's name before it. A name cannot start with a dash.",
  args: ["NAME"],
  rest: "SSH-ARG…",
  flags: {
    copy: { help: "copy this build over without asking, also to upgrade an earlier copy" },
    json: { help: "print name, sshArgs and status" },
  },
  examples: ["cueloop machines add devbox", "cueloop machines add me@build.example.com --copy -- -p 2222"],
  run: ({ flags, args: [name = ""], rest }) => {
    const target = parseTarget(name, rest);
    return withDaemon(async (client) => {
      const params = { ...target, env: process.env as Record<string, string> };
      // The daemon limits the time that a link may take.
      const tryToAdd = () =>
        withProgress(`Connecting to ${name}`, () =>
          client.call("machines.add", params, { timeoutMs: Infinity }),
        );

      let machine = await tryToAdd();
      const copies = flags.copy ? mayCopy(machine) : !flags.json && (await offerCopy(machine));
      if (copies === undefined) return EXIT.interrupted;
      if (copies) {
        await withProgress(`Copying cueloop to ${name}`, () => copyBuild(target));
        say(`Copied cueloop ${VERSION} to ~/${COPY_FOLDER} on ${name}.`);
        machine = await tryToAdd();
      }
      return report(machine, flags.json);
    });
  },
});

const isNewer = (version: string) => version.localeCompare(VERSION, "en", { numeric: true }) > 0;

/** A newer cueloop is never replaced, since this one may not read what that one has stored. */
function mayCopy({ status }: Machine): boolean {
  if (status.type === "connected") return !isNewer(status.version);
  return status.type === "lost" && ["no-cueloop", "too-old", "bridge-failed"].includes(status.cause);
}

/** Resolves to undefined when the person interrupts the question. */
async function offerCopy({ status }: Machine): Promise<boolean | undefined> {
  if (status.type !== "lost" || !["no-cueloop", "too-old"].includes(status.cause)) return false;
  if (!isatty(0) || !isatty(2)) return false;
  say(
    `${status.message}\nThis build, ${VERSION}, can be copied to ~/${COPY_FOLDER} there. It needs tar, and Node 20.19 or\n` +
      "later on macOS or on Linux with glibc, x64 or arm64. A daemon that is running there is restarted.",
  );
  return askYesOrNo("Copy it?");
}

function report(machine: Machine, json = false): void {
  const { name, status } = machine;
  if (status.type === "lost")
    throw new CueloopError("machine_unreachable", status.message, { hint: status.hint });
  if (json) printJson(machine);
  else say(`Added ${name}. Its agents and reviews are now in your inbox.`);
  if (status.type !== "connected" || status.version === VERSION) return;
  warn(
    `${name} runs cueloop ${status.version}, and this is ${VERSION}. What only the newer one can do will fail.`,
    isNewer(status.version)
      ? "Upgrade this one with: cueloop update"
      : "Upgrade it there, or run this command again with --copy.",
  );
}

function parseTarget(name: string, words: string[]) {
  const [badName] = v.safeParse(MachineNameSchema, name).issues ?? [];
  if (badName) {
    const hint = "Give a host, user@host, or a Host that you have named in ~/.ssh/config.";
    throw usageError(`${badName.message}.`, hint);
  }
  const [badOption] = v.safeParse(SshArgsSchema, words).issues ?? [];
  if (badOption) {
    const hint =
      "NAME is the destination. After --, give options such as -p 2222, -l USER, -i KEY, -J HOST or -F FILE.";
    throw usageError(`${badOption.message}.`, hint);
  }
  return { name, sshArgs: withAbsolutePaths(words) };
}

/** The daemon runs ssh from another folder. ssh itself expands a leading `~`, `%` or `$`. */
function withAbsolutePaths(words: string[]): string[] {
  const absolute = (file: string) => (/^(?:[/~%$]|none$)/.test(file) ? file : path.resolve(file));
  return words.map((word, at) =>
    /^-[FiS]$/.test(words[at - 1] ?? "")
      ? absolute(word)
      : word.replace(/(?<=^-[FiS]|^(?:-o)?(?:Identity|Certificate|UserKnownHosts)File=).+/, absolute),
  );
}
