import { command } from "../command.ts";
import { attach } from "./agents/attach.ts";
import { answer, dialog } from "./agents/dialog.ts";
import { turns } from "./agents/turns.ts";
import { focus, list, rename, send, wait } from "./agents/verbs.ts";

export const agents = command({
  ...list,
  summary: "See every agent, wherever it runs, and drive one from a script",
  details:
    "With no verb, it lists them. An AGENT is an id from the list, a pane's id, or self inside an agent. It may also be\n" +
    "a name, a kind or the last part of a folder, if that fits one agent. On another machine, it is NAME/AGENT.",
  verbs: { list, focus, attach, wait, send, dialog, answer, rename, turns },
  examples: ["cueloop agents", 'cueloop agents send codex "Run the tests" && cueloop agents wait codex'],
});
