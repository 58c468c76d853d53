/** The table of `session` verbs. Each file of them is loaded on use. */
import { command } from "../command.ts";

const annotations = () => import("./session/annotations.ts");
const deliveries = () => import("./session/deliveries.ts");
const edits = () => import("./session/edits.ts");
const findings = () => import("./session/findings.ts");
const history = () => import("./session/history.ts");
const reading = () => import("./session/reading.ts");
const repository = () => import("./session/repository.ts");
const rounds = () => import("./session/rounds.ts");

export const session = command({
  summary: "Read or change a review from a script, and print the result as JSON",
  examples: ["cueloop session list --view summary"],
  verbs: {
    create: async () => (await rounds()).create,
    get: async () => (await reading()).get,
    content: async () => (await edits()).content,
    list: async () => (await reading()).list,
    wait: async () => (await reading()).wait,
    events: async () => (await reading()).events,
    annotate: async () => (await annotations()).annotate,
    reply: async () => (await annotations()).reply,
    remove: async () => (await annotations()).remove,
    findings: async () => (await findings()).findings,
    accept: async () => (await findings()).accept,
    dismiss: async () => (await findings()).dismiss,
    "name-self": async () => (await edits()).nameSelf,
    "set-working-copy": async () => (await edits()).setWorkingCopy,
    cut: async () => (await edits()).cut,
    restore: async () => (await edits()).restore,
    curate: async () => (await edits()).curate,
    "set-viewed": async () => (await edits()).setViewed,
    "set-title": async () => (await edits()).setTitle,
    "refresh-diff": async () => (await edits()).refreshDiff,
    "send-message": async () => (await rounds()).sendMessage,
    "submit-revision": async () => (await rounds()).submitRevision,
    delete: async () => (await rounds()).deleteThread,
    history: async () => (await history()).history,
    navigate: async () => (await history()).navigate,
    branch: async () => (await history()).branch,
    switch: async () => (await history()).switchBranch,
    label: async () => (await history()).label,
    fork: async () => (await history()).fork,
    workbench: async () => (await repository()).workbench,
    "project-files": async () => (await repository()).projectFiles,
    "file-contents": async () => (await repository()).fileContents,
    "bind-harness": async () => (await deliveries()).bindHarness,
    "bind-pane": async () => (await deliveries()).bindPane,
    "pending-deliveries": async () => (await deliveries()).pendingDeliveries,
    "acknowledge-delivery": async () => (await deliveries()).acknowledgeDelivery,
    resend: async () => (await deliveries()).resend,
  },
});
