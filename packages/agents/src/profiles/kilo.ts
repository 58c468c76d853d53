import { opencode, OPENCODE_RUN, readOnlyOpenCode } from "./opencode.ts";
import type { BuiltInAgent } from "./traits.ts";

const r = String.raw;

/** Checked against 7.7.7. Kilo is a fork of OpenCode, and draws the same screens. */
export const kilo: BuiltInAgent = {
  kind: "kilo",
  label: "Kilo",
  identity: {
    commands: ["kilo", "kilocode"],
    paths: ["@kilocode/cli"],
    other_uses: opencode.identity?.other_uses,
    titles: [r`^Kilo CLI( \||$)`],
    screens: ["██ ██🬺🬏 "],
    farewells: [r`\bkilo -s ses_`],
    tool_env: ["KILO", "KILO_PID"],
  },
  screen: opencode.screen,
  dialogs: opencode.dialogs,
  rules: opencode.rules,
  typing: opencode.typing,
  run: {
    ...OPENCODE_RUN,
    command: "kilo",
    read_only: readOnlyOpenCode("KILO"),
    json_env: { KILO_CONFIG_CONTENT: { plugin: ["file://{dir}/cueloop-run.js"] } },
  },
  traits: { marker: { variable: "KILO" }, recordDatabase: "kilo" },
};
