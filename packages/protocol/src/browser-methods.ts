/**
 * The role of a paired browser: each method that it may call, with the parameters that it may send. Everything else is
 * refused, so a new method or parameter is closed to a browser until it is added here.
 *
 * A browser reviews and answers. Add nothing that starts a program, writes to a work tree, or takes a path, a tmux
 * socket or an environment of the caller's choosing.
 */
import type { Method, Params } from "./methods.ts";

export const BROWSER_METHODS: { readonly [M in Method]?: readonly (keyof Params<M>)[] } = {
  "daemon.ping": [],
  "events.subscribe": ["since", "live"],
  "web.push": [],
  "web.setPush": ["subscription"],

  "inbox.list": ["types", "all", "recentThreads", "threadId", "machines", "machineItems", "defaultServer"],
  "inbox.dismiss": ["type", "id", "dismissed"],

  "agent.screen": ["agent", "colour"],
  "agent.turns": ["agent"],
  "agent.changes": ["agent", "turn", "wholeTree"],
  "agent.dialog": ["agent"],
  "agent.answer": ["agent", "dialog", "options", "text"],
  "agent.send": ["agent", "text"],
  "agent.rename": ["agent", "name"],
  // The daemon takes only the socket of a server that has an agent in the inbox.
  "pane.markSeen": ["tmuxSocket", "id"],

  // The daemon takes only an agent's changes as the Source, and only `/` as the folder.
  "session.openSource": ["source", "cwd", "bindTo", "view"],
  "session.get": ["id", "view"],
  "session.content": ["id", "revision", "workingCopy", "path"],
  // The daemon takes only a path that is an image in the Thread's diff.
  "session.image": ["id", "path", "side", "revision", "scope"],
  "session.watch": ["id"],
  "session.unwatch": ["id"],
  "session.refreshDiff": ["id"],
  "session.annotate": ["id", "annotation", "contentId", "followUp", "view"],
  "session.removeAnnotation": ["id", "annotationId", "followUp", "view"],
  "session.setDraft": ["id", "draft"],
  "session.setViewed": ["id", "viewedPaths", "viewed", "view"],
  "session.setWorkingCopy": ["id", "workingCopy", "contentId", "view"],
  "session.cutBlock": ["id", "blockIndex", "contentId", "view"],
  "session.curate": ["id", "rejections", "basis", "contentId", "view"],
  "session.sendMessage": [
    "id",
    "outcome",
    "summary",
    "actionBodies",
    "contentId",
    "followUp",
    "allowStale",
    "via",
    "view",
  ],
  "session.acceptFinding": ["id", "findingId", "body", "view"],
  "session.dismissFinding": ["id", "findingId", "dismissed", "view"],
  "session.stopCritique": ["id"],
  "session.checks": ["id", "waitMs"],
  "session.commentOnChecks": ["id", "name"],
  "session.acknowledge": ["id", "messageId"],
  "delivery.handOver": ["threadId", "route", "messageId"],
  "delivery.resend": ["threadId"],
  "web.inboxSettings": [],
  "web.reviewSettings": ["threadId"],
};
