import { command } from "../command.ts";
import { print } from "../io/output.ts";
import { SCRIPTS } from "./completion/scripts.ts";

const SHELLS = ["bash", "zsh", "fish"] as const;

export const completion = command({
  summary: "Print the script with which a shell completes commands, flags and ids",
  args: ["bash | zsh | fish"],
  offers: () => SHELLS,
  rest: "WORD…",
  details:
    "The script asks cueloop at each Tab, with the words after --, so it never goes out of date.\n" +
    "Ids come from a daemon that is running. None is started for them.",
  examples: [
    'eval "$(cueloop completion bash)"       # in ~/.bashrc',
    'eval "$(cueloop completion zsh)"        # in ~/.zshrc, after compinit',
    "cueloop completion fish | source        # in ~/.config/fish/config.fish",
  ],
  async run({ args: [name = ""], rest: words }) {
    const shell = SHELLS.find((known) => known === name);
    if (!shell) {
      const { notOneOf } = await import("../command-line/mistakes.ts");
      throw notOneOf(`There is no completion for "${name}".`, name, SHELLS);
    }
    if (words.length === 0) return print(SCRIPTS[shell]);
    print(await (await import("./completion/answer.ts")).answer(shell, words));
  },
});
