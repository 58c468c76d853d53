import { group } from "../command.ts";
import { annotate, remove } from "./session/annotations.ts";
import {
  acknowledgeDelivery,
  bindHarness,
  bindPane,
  pendingDeliveries,
  resend,
} from "./session/deliveries.ts";
import { events, get, list, wait } from "./session/reading.ts";
import { create, deleteThread, sendMessage, submitRevision } from "./session/rounds.ts";

export const session = group(
  {
    create,
    get,
    list,
    wait,
    events,
    annotate,
    remove,
    "send-message": sendMessage,
    "submit-revision": submitRevision,
    delete: deleteThread,
    "bind-harness": bindHarness,
    "bind-pane": bindPane,
    "pending-deliveries": pendingDeliveries,
    "acknowledge-delivery": acknowledgeDelivery,
    resend,
  },
  {
    summary: "Call a Thread method from a script, and print its result as JSON",
    examples: ["cueloop session list --view summary"],
  },
);
