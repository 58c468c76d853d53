import { group } from "../command.ts";
import { explain } from "./panes/explain.ts";
import { focus, next } from "./panes/jump.ts";
import { detail, list, status } from "./panes/list.ts";
import { send, wait } from "./panes/script.ts";

export const panes = group(
  { list, detail, focus, next, status, wait, send, explain },
  {
    summary: "See which agent in tmux needs you",
    examples: ["cueloop panes next", 'cueloop panes send 12 "Run the tests" && cueloop panes wait 12'],
    bare: list,
  },
);
