import type { ProfileInput } from "@cueloop/schema/internal";

const r = String.raw;

/** Checked against 1.19.5. Its pickers have no frame and float over the screen, composer and all. */
export const opencode: ProfileInput = {
  kind: "opencode",
  label: "OpenCode",
  identity: {
    commands: ["opencode", "opencode2"],
    paths: ["opencode-ai"],
    other_uses: ["serve", "web", "acp", "mcp", "upgrade"],
    titles: [r`^OC \| `, "^OpenCode$"],
    screens: ["^ +╹▀{8}", "^  ┃  △ Permission required", r`^     ▣  \w+ · `],
    farewells: [r`\bopencode -s ses_`],
  },
  screen: {
    composers: [{ gutter: "^ +┃(?! \\S)", bottom: "^ +╹▀{8}", label_rows: 1 }],
    placeholders: ['^Ask anything(…|\\.{3})( "[^"]*"?)?$'],
    shell_modes: ["^ +┃  Shell( {2}|$)"],
    chrome: ["^ +▣  ", "^ +┃ [/@].*┃$"],
    details: [{ zone: "frame", match: r`^ +┃  (\w+ · .*?)(  |$)` }],
  },
  rules: [
    {
      name: "permission",
      zone: "dialog",
      match: "^  ┃ +(△ |Allow once)",
      state: "needs-input",
      reason: "permission",
    },
    {
      name: "question",
      zone: "dialog",
      match: r`^  ┃ .*\b(dismiss|Type your own answer)|^  ┃  \d\. \[.\] `,
      state: "needs-input",
      reason: "question",
    },
    {
      name: "picker",
      zone: "screen",
      match: r`[^\s■⬝] {3,}esc(/\w+)?(?= {2}|$)`,
      centred: true,
      state: "needs-input",
    },
    { name: "progress-bar", zone: "footer", match: r`^ +([■⬝]|\[⋯\])`, state: "running" },
    { name: "earlier-turn", zone: "history", match: "^ +▣  ", state: "done" },
  ],
};
