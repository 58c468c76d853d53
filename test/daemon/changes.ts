/** Each kind of change to a home: a function that prepares for it, and returns the request that makes it. */
const workspace = { repoRoot: "/repo", branch: "main" };
export const plan = (content = "# Move\n\nCopy the rows.\n\nDrop the table.\n") => ({
  workspace,
  artifact: { type: "plan", content },
});
const PATCH = "--- a/f\n+++ b/f\n@@ -1 +1 @@\n-old\n+new\n";
const comment = (id) => ({ id, body: "Why?", anchor: { quote: "Drop" } });
export const agent = { harness: "pi", harnessSessionId: "s" };

/** Sets a Thread up with `earlier` methods, and gives the request that is to be tried on it. */
const onThread =
  (verb, params = {}, earlier = {}, thread = plan()) =>
  async (call) => {
    const { id } = await call("session.create", thread);
    for (const [step, given] of Object.entries(earlier)) await call(`session.${step}`, { id, ...given });
    return [`session.${verb}`, { id, ...params }];
  };
const onDiff = (verb, params) =>
  onThread(verb, params, {}, { workspace, artifact: { type: "diff", content: PATCH } });
const onVerdict = (request) => async (call) => {
  const { id } = await call("session.create", plan());
  const { id: bindingId } = await call("harness.bind", { threadId: id, ...agent });
  const { message } = await call("session.sendMessage", { id, outcome: "approved" });
  const [{ delivery }] = await call("delivery.pending", { bindingId });
  const acknowledge = () => call("delivery.acknowledge", { deliveryId: delivery.id });
  return request({ id, bindingId, messageId: message.id, deliveryId: delivery.id, acknowledge });
};

const afterComments = (count) => async (call) => {
  const { id } = await call("session.create", plan());
  for (let each = 0; each < count; each++)
    await call("session.comment", { id, annotation: comment(`b${each}`) });
  return ["session.comment", { id, annotation: comment("a") }];
};

export const CHANGES = {
  "the first Thread of a home": undefined,
  "another Thread": async (call) => {
    await call("session.create", plan());
    return ["session.open", { ...plan("# Other"), source: { kind: "stdin" } }];
  },
  "an import": async (call) => {
    const thread = await call("session.create", plan());
    return ["session.import", { thread: { ...thread, id: "ses_elsewhere" } }];
  },
  "a comment": onThread("comment", { annotation: comment("a") }),
  "a comment that makes a comment blob": afterComments(49),
  "a comment beside a comment blob": afterComments(50),
  "a comment that replaces a comment blob": afterComments(100),
  "a comment's removal": onThread(
    "removeAnnotation",
    { annotationId: "a" },
    { comment: { annotation: comment("a") } },
  ),
  "a draft": onThread("setDraft", { draft: { key: "k", body: "half a th" } }),
  "a name": onThread("setParticipantName", { author: "x", name: "X" }),
  "a title": onThread("setTitle", { title: "New" }),
  "an edit": onThread("setWorkingCopy", { workingCopy: "Mine\n" }),
  "a cut": onThread("cutBlock", { blockIndex: 1 }),
  "a restored block": onThread("restoreBlock", { baseBlockIndex: 1 }, { cutBlock: { blockIndex: 1 } }),
  "a rejected hunk": onDiff("curate", { basis: "patch", rejections: [{ path: "f", hunkIndex: 0 }] }),
  "a viewed file": onDiff("setViewed", { viewedPaths: ["f"] }),
  "a branch": onThread("branch", { name: "aside" }),
  "a switch": onThread("switch", { branch: "main" }, { branch: { name: "aside" } }),
  "a step back": async (call) => {
    const { id, history } = await call("session.create", plan());
    await call("session.comment", { id, annotation: comment("a") });
    return ["session.navigate", { id, entryId: history.entries[0].id }];
  },
  "a label": onThread("label", { label: "seen" }),
  "a fork": onThread("fork"),
  "a share": onThread("setShareId", { shareId: "p_1" }),
  "a merge": onThread("mergeShared", {
    annotations: [{ ...comment("a"), kind: "comment", createdAt: "2025-01-01T00:00:00.000Z" }],
  }),
  "a revision": onThread(
    "submitRevision",
    { content: "# Again\n" },
    { sendMessage: { outcome: "changes_requested" } },
  ),
  "a deletion": onThread("delete"),
  "a Binding": async (call) => [
    "harness.bind",
    { threadId: (await call("session.create", plan())).id, ...agent },
  ],
  "a verdict with its Delivery": async (call) => {
    const { id } = await call("session.create", plan());
    await call("harness.bind", { threadId: id, ...agent });
    return ["session.sendMessage", { id, outcome: "approved" }];
  },
  "an acknowledgement": onVerdict(({ deliveryId }) => ["delivery.acknowledge", { deliveryId }]),
  "a resend": onVerdict(async ({ id, acknowledge }) => {
    await acknowledge();
    return ["delivery.resend", { threadId: id }];
  }),
  "an approved retry": onVerdict(async ({ bindingId, messageId, acknowledge }) => {
    await acknowledge();
    return ["harness.consumeApprovedRetry", { bindingId, messageId, content: plan().artifact.content }];
  }),
  "a change that trims the journal": async (call) => {
    const { id } = await call("session.create", plan());
    for (let count = 1; count < 1500; count++)
      await call("session.setDraft", { id, draft: { key: "k", body: `${count}` } });
    return ["session.setTitle", { id, title: "New" }];
  },
};

/** The kinds that `npm test` tries, each of which writes in another way. `npm run test:slow` tries the others. */
export const QUICK_KINDS = [
  "the first Thread of a home",
  "a comment",
  "a revision",
  "a deletion",
  "a verdict with its Delivery",
];
