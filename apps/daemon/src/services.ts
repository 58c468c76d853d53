/** Composes the daemon's services over one home. Nothing here knows about sockets. */
import { randomBytes } from "node:crypto";
import type { HomePaths } from "@cueloop/config";
import { ensurePrivateFolder } from "@cueloop/config/internal";
import { PROTOCOL } from "@cueloop/protocol";
import { CueloopError, errorMessage } from "@cueloop/schema";
import { followHookFiles } from "@cueloop/signals/internal";
import { type Disk, openStore } from "@cueloop/store";
import { dialogHandlers } from "./agents/dialog-handlers.ts";
import { openGivenNames } from "./agents/given-names.ts";
import { agentHandlers } from "./agents/handlers.ts";
import { allHosts } from "./agents/hosts/index.ts";
import { AgentRegistry } from "./agents/registry.ts";
import { openSendOnce } from "./agents/send-once.ts";
import { ChangeService } from "./changes/change-service.ts";
import { openChecks } from "./checks/checks.ts";
import { backgroundClock as clock } from "./clock.ts";
import { authorTask } from "./critiques/author-task.ts";
import { CritiqueService } from "./critiques/critique-service.ts";
import { critiqueHandlers } from "./critiques/handlers.ts";
import { withFindingsHidden } from "./critiques/hidden-findings.ts";
import { removeFeedbackFiles } from "./deliveries/feedback-files.ts";
import { deliveryHandlers } from "./deliveries/handlers.ts";
import { LoopService } from "./deliveries/loop-service.ts";
import { allRoutes } from "./deliveries/routes/index.ts";
import type { Handlers } from "./handler.ts";
import { openDismissals } from "./inbox/dismissals.ts";
import { inboxHandlers } from "./inbox/handlers.ts";
import { WorkService } from "./inbox/work-service.ts";
import { missingThreads } from "./inspect.ts";
import type { Log } from "./log.ts";
import { machineListHandlers } from "./machines/list-handlers.ts";
import { withMachineRows } from "./machines/listing.ts";
import { MachineList } from "./machines/machine-list.ts";
import { MachineService } from "./machines/machine-service.ts";
import { withMachinePassing } from "./machines/passing.ts";
import { Notifier } from "./notifications/notifier.ts";
import { paneHandlers } from "./panes/handlers.ts";
import { PaneService } from "./panes/pane-service.ts";
import { Binder } from "./sources/binder.ts";
import { openSources } from "./sources/sources.ts";
import { Subscribers } from "./subscribers.ts";
import { surfaceHandlers } from "./surfaces/handlers.ts";
import { SurfaceService } from "./surfaces/surface-service.ts";
import { withAlphaImport } from "./compat/alpha-import.ts";
import { isInsideAgent } from "./threads/calling-agent.ts";
import { threadHandlers } from "./threads/handlers.ts";
import { Retention } from "./threads/retention.ts";
import { ThreadStore } from "./threads/storage/thread-store.ts";
import { ThreadService } from "./threads/thread-service.ts";
import { openTurns } from "./turns/handlers.ts";
import { undoHandlers } from "./undo/handlers.ts";
import { AgentNotes } from "./undo/notes.ts";
import { withBrowserTargets } from "./web/browser-targets.ts";
import type { WebOptions } from "./web/web-service.ts";
import { openWeb } from "./web/web.ts";

export interface Services {
  handlers: Handlers;
  subscribers: Subscribers;
  /** What a connection must show to act as the owner. New for each run. */
  token: string;
  /** Starts looking for agents, which otherwise begins when a client first asks for them. */
  findAgents(): void;
  /** Serves the browser's inbox again, if an earlier daemon was serving it. */
  resumeWeb(): void;
  /** Whether something would be left waiting if the daemon exited now. */
  hasWork(): boolean;
  /** False once the store has been deleted or replaced, and so may be another daemon's. */
  ownsStore(): boolean;
  close(): void;
}

interface Options {
  paths: HomePaths;
  version: string;
  build?: string;
  log: Log;
  onShutdown: () => void;
  disk?: Disk;
  web?: WebOptions;
}

/** Takes the home's lock, or throws `locked`. */
export function openServices({ paths, version, build, log, onShutdown, disk, ...rest }: Options): Services {
  ensurePrivateFolder(paths.home);
  const store = openStore(paths.store, { disk, report: log });
  const token = randomBytes(32).toString("hex");
  const runId = randomBytes(8).toString("hex");
  const subscribers = new Subscribers();
  const stopHookFiles = followHookFiles(paths.home, (error) =>
    log(`cannot take what a hook left: ${errorMessage(error)}`),
  );
  const panes = new PaneService(store, version, log);
  panes.subscribe(() => subscribers.publishLive("panes.changed"));
  const turns = openTurns({ folder: paths.turns, log });
  turns.subscribe(() => subscribers.publishLive("turns.changed"));
  const threadStore = new ThreadStore(store, log);
  const threads = new ThreadService(threadStore, store.blobs, subscribers);
  const surfaces = new SurfaceService(paths.home, store, (id) => threads.isStored(id), log);
  const retention = new Retention(
    threads,
    threadStore,
    store,
    (ids, remove) => surfaces.drop(ids, remove),
    log,
  );
  const { home } = paths;
  const machines = new MachineList(store, clock, log);
  const onRowChange = () => subscribers.publishLive("rows.changed");
  const names = openGivenNames(store, onRowChange);
  const agents = new AgentRegistry(allHosts({ panes, conversations: turns, home, clock, log }), names.of);
  agents.subscribe(() => subscribers.publishLive("agents.changed"));
  const notifier = new Notifier({
    servers: () => panes.running,
    onNotices: (notices) => web.tell(notices),
    givenNameOf: names.of,
    log,
  });
  panes.otherWarnings = () => notifier.warnings;
  const remotes = new MachineService({
    list: machines,
    store,
    subscribers,
    onNews: (event, machine) => notifier.hear(event, machine),
    clock,
    log,
  });
  const sendOnce = openSendOnce(store);
  const ofAgents = agentHandlers(agents, names, sendOnce, () => loop.followStoredThreads());
  const changes = new ChangeService({ agents, getAgent: ofAgents["agent.get"], home, clock, log });
  const isShown = () => subscribers.isWanted("rows.changed");
  const work = new WorkService({ agents, changes, isShown, onChange: onRowChange, home, clock, log });
  const dismissals = openDismissals(store, agents, onRowChange, log);
  const sources = openSources(threads, changes, subscribers, log);
  const checks = openChecks({ store, threads, sources, agents, subscribers, notifier, clock, log });
  agents.subscribe((event) => checks.gate.hear(event));
  removeFeedbackFiles(threads, paths.home, log);
  const routes = allRoutes(agents, home);
  const notes = new AgentNotes(store, threads, agents, log);
  const loop: LoopService = new LoopService({
    threads,
    agents,
    routes,
    notes,
    checkReports: checks.reports,
    openNextRound: sources.openNextRound,
    home,
    clock,
    log,
  });

  const critiques = new CritiqueService({
    threads,
    capturer: sources.capturer,
    taskOf: (record) => authorTask(record, agents, changes),
    isWithAgent: (id) => checks.gate.withAgent(id) !== undefined,
    home,
    log,
  });
  sources.onRound((id) => critiques.startIfAutomatic(id));
  checks.gate.onRelease((id) => critiques.startIfAutomatic(id));
  const binder = new Binder({ agents, getAgent: ofAgents["agent.get"], panes, home });
  const web = openWeb({
    store,
    agents,
    threads,
    machines: remotes,
    subscribers,
    options: rest.web,
    runId,
    log,
  });

  const handlers: Handlers = {
    "daemon.ping": () => ({ pid: process.pid, version, build, runId, protocol: PROTOCOL }),

    "daemon.hello"(hello, { caller }) {
      if (hello.role === "owner" && hello.token !== token) {
        throw new CueloopError("forbidden", "That is not this daemon's owner token.", {
          hint: `Read it again from ${paths.token}: each run has a new one.`,
        });
      }
      if (critiques.isCritic(hello.pid)) {
        throw new CueloopError("invalid_state", "This runs under a critic, which may only read and reply.", {
          hint: "Give your findings in your final reply.",
        });
      }
      caller.role = hello.role;
      caller.author = hello.author;
      caller.pid = hello.pid;
      caller.agents = hello.agents;
      if (hello.role === "owner" && hello.sshAuthSock) machines.useSshAgent(hello.sshAuthSock);
      return {};
    },

    "daemon.shutdown"() {
      setImmediate(onShutdown);
      return {};
    },

    "events.subscribe"({ since, live }, { caller }) {
      const missed = since === undefined || since === "now" ? [] : threadStore.log.eventsSince(since);
      for (const event of missed ?? []) caller.notify(event);
      subscribers.add(caller, live);
      return since === undefined
        ? {}
        : { cursor: threadStore.log.issueCursor(), fresh: missed ? undefined : true };
    },

    ...threadHandlers(threads, sources.liveDiffs, checks),
    ...checks.handlers,
    ...sources.handlers(binder),
    ...critiqueHandlers(threads, critiques, sources),
    ...deliveryHandlers(threads, { panes, agents, getAgent: ofAgents["agent.get"], notes, home }),
    ...paneHandlers(panes, agents, sendOnce),
    ...machineListHandlers(machines, runId),
    ...web.handlers,
    ...ofAgents,
    async "agent.list"(place, call) {
      const listed = await ofAgents["agent.list"](place, call);
      return { ...listed, warnings: [...new Set([...listed.warnings, ...notifier.warnings])] };
    },
    ...dialogHandlers(agents, ofAgents["agent.get"], log),
    ...surfaceHandlers(surfaces, retention),
    "session.delete"({ id }, call) {
      // A person also uses this method to give up a Thread whose record is lost.
      const isLost = !threads.isStored(id) && missingThreads(paths.store).some((lost) => lost.id === id);
      if (isLost) threads.expire(id);
      else surfaces.drop([id], () => threads.delete(call, id));
      return {};
    },
    ...turns.handlers,
    async "turn.start"(request, call) {
      await changes.beforeRun(request.cwd);
      return turns.handlers["turn.start"](request, call);
    },
    ...undoHandlers({
      store,
      threads,
      agents,
      changes,
      notes,
      routes,
      home,
      log,
      capturer: sources.capturer,
      liveDiffs: sources.liveDiffs,
      followBoundAgents: () => loop.followStoredThreads(),
    }),
    ...inboxHandlers({
      threads,
      agents,
      panes,
      work,
      dismissals,
      subscribers,
      awaitsChecks: (agentId) => checks.gate.holdsAgent(agentId),
      followBoundAgents: () => loop.followStoredThreads(),
    }),
  };

  const everywhere = withMachinePassing(
    withMachineRows(withFindingsHidden(handlers, threads), remotes),
    remotes,
    (caller) => isInsideAgent(caller, agents),
  );

  return {
    handlers: withAlphaImport(withBrowserTargets(everywhere), paths.home, store, threads, log),
    subscribers,
    token,
    findAgents: () => agents.start(),
    resumeWeb: () => web.resume(),
    ownsStore: () => store.isOpen(),
    hasWork: () =>
      turns.hasWork() ||
      critiques.hasWork ||
      checks.hasWork() ||
      panes.hasAgents ||
      panes.statusLines.hasWork ||
      agents.hasWork ||
      machines.hasWork ||
      web.hasWork(),
    close() {
      web.close();
      remotes.close();
      machines.close();
      work.close();
      loop.close();
      checks.close();
      agents.close();
      retention.close();
      critiques.close();
      turns.close();
      sources.close();
      changes.close();
      panes.close();
      stopHookFiles();
      threadStore.flush();
      store.close();
    },
  };
}
