/** Tab, in each real shell. */
import fs from "node:fs";
import { aTmuxServer, needsProgram, tempDir } from "@cueloop/testkit";
import { expect, test } from "vitest";
import { aRadar } from "../panes/radar.ts";

const SHELLS = {
  bash: [["bash", "--norc", "--noprofile"], `PS1='> '; eval "$(cueloop completion bash)"`],
  zsh: [["zsh", "-f"], `PS1='> '; autoload -U compinit; compinit -u -D; eval "$(cueloop completion zsh)"`],
  fish: [
    ["fish", "--no-config", "--private"],
    "function fish_prompt; echo '> '; end; set fish_autosuggestion_enabled 0; cueloop completion fish | source",
  ],
};

test.each(Object.keys(SHELLS))(
  "%s completes commands, verbs, flags, choices, files and ids",
  async (name) => {
    needsProgram(name);
    const [argv, setUp] = SHELLS[name];
    const { cueloop, agent, reaches } = aRadar();
    const [bin, cwd] = [tempDir(), tempDir()];
    fs.symlinkSync(cueloop.argv[1], `${bin}/cueloop`);
    fs.writeFileSync(`${cwd}/notes.md`, "# Notes\n");
    fs.mkdirSync(`${cwd}/north`);
    const env = [`PATH=${bin}:${cueloop.env.PATH}`, `TMUX=${cueloop.env.TMUX}`];
    const shell = aTmuxServer(cueloop.env).open(["env", ...env, ...argv], { cwd, cols: 160 });
    shell.type(`${setUp}; echo ready\r`);
    await shell.shows(/^ready\n>/m);

    /** The mark is typed after the Tab, so it shows that the shell has finished with that. */
    async function completes(typed, expected) {
      shell.type(`cueloop ${typed}\t@`);
      await expect.poll(() => shell.screen().split("\n")).toContain(`> cueloop ${expected}@`);
      shell.press("C-u", "C-l");
      await shell.shows(/^>\s*$/);
    }

    await completes("doc", "doctor ");
    await completes("session send-m", "session send-message ");
    await completes("session send-message x --outc", "session send-message x --outcome ");
    await completes(
      "session send-message x --outcome ch",
      "session send-message x --outcome changes_requested ",
    );
    await completes("session list --view=su", "session list --view=summary ");
    await completes("panes wait 1 --for done,ru", "panes wait 1 --for done,running ");
    await completes("setup cod", "setup codex ");
    await completes("setup codex cod", "setup codex cod");
    await completes("help panes wa", "help panes wait ");
    await completes("plan not", "plan notes.md ");
    await completes("run --cwd no", "run --cwd north/");
    await completes("wait ses", "wait ses");
    expect(await cueloop.daemonPid()).toBeUndefined();

    const id = await cueloop.text(["plan", "-", "--no-tui"], { input: "# Move: $(touch trap)\n" });
    const pane = await agent();
    await reaches(pane, "done");
    await completes("wait ", `wait ${id} `);
    await completes("ses_", `${id} `);
    await completes("plan ses_", `plan ${id} `);
    await completes("panes focus ", `panes focus ${name === "fish" ? "\\" : ""}${pane.id} `);
    await completes(`diff --pane ${pane.id.slice(1)}`, `diff --pane ${pane.id.slice(1)} `);
    expect(fs.readdirSync(cwd)).toEqual(["north", "notes.md"]);
  },
);
