import { command } from "../command.ts";
import { detail, list, status } from "./panes/list.ts";

const jump = () => import("./panes/jump.ts");
const script = () => import("./panes/script.ts");

export const panes = command({
  ...list,
  summary: "See which agent in tmux needs you",
  details: "With no verb, it lists them.",
  verbs: {
    list,
    detail,
    focus: async () => (await jump()).focus,
    next: async () => (await jump()).next,
    status,
    wait: async () => (await script()).wait,
    send: async () => (await script()).send,
    explain: async () => (await import("./panes/explain.ts")).explain,
  },
  examples: [
    "cueloop panes",
    "cueloop panes next",
    'cueloop panes send 12 "Run the tests" && cueloop panes wait 12',
  ],
});
