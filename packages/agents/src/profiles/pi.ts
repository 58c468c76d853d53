import type { ProfileInput } from "@cueloop/schema/internal";

const r = String.raw;

/** Checked against 1.10.0. The composer and the dialogs lie between the same two rules; a dialog starts blank. */
export const pi: ProfileInput = {
  kind: "pi",
  label: "pi",
  identity: {
    commands: ["pi", "pi-agent"],
    paths: ["pi-coding-agent"],
    titles: ["^π( - |$)"],
    screens: [r`(^| )[\d.?]{1,5}%?/[\d.]{1,5}[kM] \(auto\)`, "^ ↑↓ navigate  enter select"],
    farewells: [r`\bpi --session `],
  },
  screen: {
    composers: [{ top: "^──", bottom: "^──", dialog_start: "^($| |>( |$))" }],
    margin: 1,
    chrome: ["^ Warning: ", r`^\[\w+\]$`],
    details: [{ zone: "footer", match: r`%/.*  (\S.*)$` }],
  },
  rules: [
    { name: "framed", zone: "dialog", match: "^─{8}", state: "needs-input" },
    { name: "spinner", zone: "frame", match: "^── [⠁-⣿] ", state: "running" },
    {
      name: "error",
      zone: "status",
      match: r`^ Error: (\d{3}\b|.* (error|failed)\b)|use /bug to`,
      state: "done",
      reason: "error",
    },
    { name: "tokens-used", zone: "footer", match: r`^↑\d`, state: "done" },
  ],
};
