import { group } from "../command.ts";
import { annotate, remove } from "./session/annotations.ts";
import {
  acknowledgeDelivery,
  bindHarness,
  bindPane,
  pendingDeliveries,
  resend,
} from "./session/deliveries.ts";
import * as edits from "./session/edits.ts";
import * as tree from "./session/history.ts";
import { events, get, list, wait } from "./session/reading.ts";
import { fileContents, projectFiles, workbench } from "./session/repository.ts";
import { create, deleteThread, sendMessage, submitRevision } from "./session/rounds.ts";

export const session = group(
  {
    create,
    get,
    content: edits.content,
    list,
    wait,
    events,
    annotate,
    remove,
    "name-self": edits.nameSelf,
    "set-working-copy": edits.setWorkingCopy,
    cut: edits.cut,
    restore: edits.restore,
    curate: edits.curate,
    "set-viewed": edits.setViewed,
    "set-title": edits.setTitle,
    "refresh-diff": edits.refreshDiff,
    "send-message": sendMessage,
    "submit-revision": submitRevision,
    delete: deleteThread,
    history: tree.history,
    navigate: tree.navigate,
    branch: tree.branch,
    switch: tree.switchBranch,
    label: tree.label,
    fork: tree.fork,
    workbench,
    "project-files": projectFiles,
    "file-contents": fileContents,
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
