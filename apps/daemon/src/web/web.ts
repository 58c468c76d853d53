/** Composes the web's parts, and gives the `web.*` methods. */
import { loadSettings } from "@cueloop/config/settings";
import { CueloopError } from "@cueloop/schema";
import type { Store } from "@cueloop/store";
import type { AgentRegistry } from "../agents/registry.ts";
import type { Caller, Handlers } from "../handler.ts";
import type { Log } from "../log.ts";
import type { MachineService } from "../machines/machine-service.ts";
import type { Notice } from "../notifications/channels.ts";
import type { Subscribers } from "../subscribers.ts";
import { isInsideAgent } from "../threads/calling-agent.ts";
import type { ThreadService } from "../threads/thread-service.ts";
import { Devices } from "./devices.ts";
import { lookupIn } from "./push/lookup.ts";
import { PushNotices } from "./push/notices.ts";
import { PushSender } from "./push/sender.ts";
import { type WebOptions, WebService } from "./web-service.ts";
import { openWebState } from "./web-state.ts";

interface Parts {
  store: Store;
  agents: AgentRegistry;
  threads: ThreadService;
  machines: MachineService;
  subscribers: Subscribers;
  options: WebOptions | undefined;
  runId: string;
  log: Log;
}

interface Web {
  handlers: Handlers<"web">;
  /** Serves again what an earlier daemon served. */
  resume(): void;
  hasWork(): boolean;
  /** Pushes what the Notifier tells the person. */
  tell(notices: Notice[]): void;
  close(): void;
}

export function openWeb({ store, agents, threads, machines, subscribers, options, runId, log }: Parts): Web {
  const state = openWebState(store);
  const devices = new Devices(state, log);
  const service = new WebService({ state, devices, options, runId, log });
  const sender = new PushSender(state, log);
  const notices = new PushNotices(state, sender, lookupIn(agents, threads, machines), log);
  const closed = new AbortController();
  // An event is published in the middle of a change, so it is looked at afterwards.
  const notify: Caller["notify"] = (event) => {
    if (service.hasWork) setImmediate(() => closed.signal.aborted || notices.hear(event));
  };
  subscribers.add({ role: "owner", left: closed.signal, notify }, ["agents.changed", "waiters.changed"]);

  /** Whoever has a link can give verdicts and answer dialogs, which an agent must not do for itself. */
  function assertPerson(caller: Caller): void {
    if (!isInsideAgent(caller, agents)) return;
    throw new CueloopError("forbidden", "This runs inside an agent, and only the person pairs a browser.", {
      hint: "Run it in a terminal of your own: cueloop web",
    });
  }

  const handlers: Handlers<"web"> = {
    "web.start"({ port, addresses }, { caller }) {
      assertPerson(caller);
      return service.start(port, addresses);
    },

    "web.pair"({ expiresInMs }, { caller }) {
      assertPerson(caller);
      if (!state.get().isOn)
        throw new CueloopError("invalid_state", "The web is off.", { hint: "Turn it on with: cueloop web" });
      const expiresAt = Date.now() + expiresInMs;
      return { code: devices.pairing.issue(expiresAt), expiresAt: new Date(expiresAt).toISOString() };
    },

    "web.inboxSettings": () => ({ keys: loadSettings({}).settings.keys.inbox }),

    "web.reviewSettings"({ threadId }) {
      // A Thread of another machine is not stored here, and neither is its repository.
      const cwd = threads.isStored(threadId) ? threads.get(threadId).workspace.repoRoot : undefined;
      const { ui, keys, actions } = loadSettings({ cwd }).settings;
      const { diff_view, wrap, whitespace, sidebar } = ui;
      const { inbox: _, ...reviewKeys } = keys;
      return { ui: { diff_view, wrap, whitespace, sidebar }, keys: reviewKeys, actions };
    },

    "web.devices": () => ({ devices: devices.list() }),
    "web.revoke": ({ device }) => ({ revoked: devices.revoke(device) }),
    "web.stop": async () => ({ wasOn: await service.stop() }),

    async "web.push"(_, { caller }) {
      const endpoint = sender.subscriptionOf(deviceOf(caller))?.endpoint;
      return { publicKey: (await sender.keys()).publicKey, endpoint };
    },

    async "web.setPush"({ subscription }, { caller }) {
      await sender.subscribe(deviceOf(caller), subscription ?? undefined);
      return {};
    },
  };

  return {
    handlers,
    resume: () => service.resume(),
    hasWork: () => service.hasWork,
    tell: (told) => notices.tell(told),
    close() {
      closed.abort();
      notices.close();
      sender.close();
      service.close();
    },
  };
}

function deviceOf({ device }: Caller): string {
  if (device !== undefined) return device;
  throw new CueloopError("invalid_state", "Only a paired browser has a push subscription.");
}
