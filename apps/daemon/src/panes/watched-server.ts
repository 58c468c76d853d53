/** One tmux server under the user's settings: its publisher, what the person has seen there, and telling them. */
import { mergeProfiles } from "@cueloop/agents";
import type { LoadedSettings } from "@cueloop/config/settings";
import type { ServerPanes, WatchedPane } from "@cueloop/protocol";
import { type AgentState, errorMessage, type Pane } from "@cueloop/schema";
import { type Change, Publisher } from "@cueloop/tmux-publisher";
import type { Log } from "../log.ts";
import { Attention } from "./attention.ts";
import { notify } from "./notify.ts";

/** `changedIds` also covers a change of `composer`; `transitions` are the changes of state. */
export type PaneChange = { tmuxSocket: string } & Pick<Change, "changedIds" | "transitions">;

export interface Surroundings {
  version: string;
  log: Log;
  settings(): LoadedSettings;
  onChange(change: PaneChange): void;
}

export class WatchedServer {
  readonly tmuxSocket: string;
  /** Replaced when the settings that it depends on change, so do not keep it. */
  publisher: Publisher;

  readonly #around: Surroundings;
  readonly #attention: Attention;
  #madeFrom: LoadedSettings;
  #starting: Promise<void>;
  #notifyWarnings: string[] = [];
  #hasFixedPath: boolean;
  #closed = false;

  constructor(
    tmuxSocket: string,
    seen: Record<string, AgentState>,
    around: Surroundings,
    hasFixedPath: boolean,
  ) {
    this.#hasFixedPath = hasFixedPath;
    this.tmuxSocket = tmuxSocket;
    this.#around = around;
    this.#attention = new Attention(seen);
    this.#madeFrom = around.settings();
    this.publisher = this.#newPublisher();
    this.#starting = this.#listen();
  }

  get seen(): Record<string, AgentState> {
    return this.#attention.seen;
  }

  /** Resolves once there has been a look under the settings as they are now. */
  settled(): Promise<void> {
    const [before, now] = [this.#madeFrom, this.#around.settings()];
    if (before === now) return this.#starting;
    this.#madeFrom = now;
    this.#notifyWarnings = [];
    if (publisherInputs(before) === publisherInputs(now)) return this.#starting;
    return (this.#starting = this.#starting.then(async () => {
      await this.publisher.close();
      if (this.#closed) return;
      this.publisher = this.#newPublisher();
      await this.#listen();
    }));
  }

  /** As `settled`, and a server that was absent at the last look is looked for again. */
  async ready(): Promise<void> {
    const wasGone = this.publisher.serverGone;
    await this.settled();
    if (wasGone) await this.publisher.look();
  }

  /** Takes the socket path that the environment names, or leaves it for this server's default one. */
  useFixedPath(hasFixedPath: boolean): Promise<void> {
    this.#hasFixedPath = hasFixedPath;
    return (this.#starting = this.#starting.then(() => this.#listen()));
  }

  overview(): ServerPanes {
    const { state, serverGone } = this.publisher;
    const { stale, warnings } = state.list();
    return {
      tmuxSocket: this.tmuxSocket,
      running: !serverGone,
      stale,
      warnings: [...warnings, ...this.#notifyWarnings],
      panes: state.panes.map((pane) => this.#watched(pane)),
    };
  }

  /** An agent that is not known may have started since the last look, so that takes another. */
  async find(id: string): Promise<WatchedPane | undefined> {
    const pane = this.publisher.state.pane(id) ?? (await this.publisher.look()).pane(id);
    return pane && this.#watched(pane);
  }

  async paneAbove(pid: number): Promise<WatchedPane | undefined> {
    const pane = await this.publisher.paneAbove(pid);
    return pane && this.#watched(pane);
  }

  markSeen(pane: Pane): void {
    if (!this.#attention.markSeen(pane)) return;
    this.#around.onChange({ tmuxSocket: this.tmuxSocket, changedIds: [pane.id], transitions: [] });
  }

  close(): void {
    this.#closed = true;
    void this.publisher.close();
  }

  #watched(pane: Pane): WatchedPane {
    return { ...pane, tmuxSocket: this.tmuxSocket, unseen: this.#attention.isUnseen(pane) };
  }

  #newPublisher(): Publisher {
    const { settings, file, warnings } = this.#madeFrom;
    const { profiles, warnings: ofProfiles } = mergeProfiles(settings.agents);
    const { refresh: refreshMs, excerpts, ilmari } = settings.panes;
    const publisher = new Publisher({
      tmux: this.tmuxSocket,
      version: this.#around.version,
      warnings: [...warnings, ...ofProfiles.map((warning) => `${file}: ${warning}`)],
      profiles,
      refreshMs,
      excerpts,
      ilmari,
    });
    publisher.subscribe(({ changedIds, transitions, renewedIds }) => {
      if (this.#closed) return;
      // A first look that failed knows of no Pane, which is not to say that they have gone.
      if (publisher.state.panes.length > 0 || !publisher.state.list().stale)
        this.#takeLook(publisher, renewedIds);
      this.#around.onChange({ tmuxSocket: this.tmuxSocket, changedIds, transitions });
    });
    return publisher;
  }

  #takeLook({ state, tmux }: Publisher, renewedIds: string[]): void {
    const news = this.#attention.observe(state.panes, { firstLook: state.revision <= 1, renewedIds });
    if (news.length === 0) return;
    void notify(news, this.#around.settings().settings.notifications, tmux).then((failures) => {
      this.#notifyWarnings = failures;
      for (const failure of failures) this.#around.log(failure);
    });
  }

  async #listen(): Promise<void> {
    const { publisher } = this;
    // A failure is among the publisher's warnings too, and it tries again.
    await publisher
      .listen({ defaultPath: !this.#hasFixedPath })
      .catch((error: unknown) => this.#around.log(errorMessage(error)));
    await publisher.ready;
  }
}

const publisherInputs = ({ settings, warnings }: LoadedSettings) =>
  JSON.stringify([settings.panes, settings.agents, warnings]);
