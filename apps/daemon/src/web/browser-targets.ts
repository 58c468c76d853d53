/** The checks of a browser's role that depend on what a call names. They cover other machines too. */
import type { ThreadSummary } from "@cueloop/schema";
import type { Call, Handlers } from "../handler.ts";
import { refuseBrowser } from "./browser-role.ts";

/** `cueloop run --command` drives any program, such as a shell, which would run whatever is typed into it. */
function assertIsAgentKind(agent: { kind: string } | undefined): void {
  if (agent?.kind === "command") throw refuseBrowser("type into a program that is not a coding agent");
}

export function withBrowserTargets(handlers: Handlers): Handlers {
  async function assertIsAgent(agent: string, call: Call): Promise<void> {
    assertIsAgentKind(await handlers["agent.get"]({ agent }, { ...call, method: "agent.get" }));
  }

  /** The feedback on a review is typed into whatever that review is bound to. */
  async function assertGoesToAgent(id: string, call: Call): Promise<void> {
    const thread = await handlers["session.get"]({ id, view: "summary" }, { ...call, method: "session.get" });
    assertIsAgentKind((thread as ThreadSummary).agent);
  }

  /** Naming a socket makes a daemon run tmux on it and watch it. */
  async function assertIsListed(tmuxSocket: string, call: Call): Promise<void> {
    const { items } = await handlers["inbox.list"](
      { types: ["pane"], all: true, otherServers: true, machines: true, defaultServer: false },
      { ...call, method: "inbox.list" },
    );
    if (!items.some((item) => item.type === "pane" && item.pane.tmuxSocket === tmuxSocket))
      throw refuseBrowser("name a tmux server that has no agent in the inbox");
  }

  const checked =
    <P, R>(
      handler: (params: P, call: Call) => R | Promise<R>,
      check: (params: P, call: Call) => Promise<void>,
    ) =>
    (params: P, call: Call) =>
      call.caller.device === undefined
        ? handler(params, call)
        : check(params, call).then(() => handler(params, call));

  return {
    ...handlers,
    "agent.send": checked(handlers["agent.send"], ({ agent }, call) => assertIsAgent(agent, call)),
    "pane.markSeen": checked(handlers["pane.markSeen"], ({ tmuxSocket }, call) =>
      assertIsListed(tmuxSocket, call),
    ),
    "session.sendMessage": checked(handlers["session.sendMessage"], ({ id }, call) =>
      assertGoesToAgent(id, call),
    ),
    "delivery.resend": checked(handlers["delivery.resend"], ({ threadId }, call) =>
      assertGoesToAgent(threadId, call),
    ),
    "session.openSource": checked(handlers["session.openSource"], async ({ source, bindTo }, call) => {
      if (source.kind === "agent") await assertIsAgent(source.agent, call);
      if (bindTo?.type === "agent") await assertIsAgent(bindTo.agent, call);
    }),
  };
}
