import { command } from "../command.ts";
import { explain } from "./panes/explain.ts";
import { focus, next } from "./panes/jump.ts";
import { detail, list, status } from "./panes/list.ts";
import { send, wait } from "./panes/script.ts";

export const panes = command({
  ...list,
  summary: "See which agent in tmux needs you",
  details: "With no verb, it lists them.",
  verbs: { list, detail, focus, next, status, wait, send, explain },
  examples: [
    "cueloop panes",
    "cueloop panes next",
    'cueloop panes send 12 "Run the tests" && cueloop panes wait 12',
  ],
});
