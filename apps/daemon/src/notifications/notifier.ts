/** Tells the person, once, of each agent that becomes blocked or done, on any host and any machine. */
import { settingsReader } from "@cueloop/config/settings";
import { systemProcessTable } from "@cueloop/processes/internal";
import { errorMessage } from "@cueloop/schema";
import type { AgentEvent } from "../agents/events.ts";
import type { GivenNames } from "../agents/given-names.ts";
import type { Log } from "../log.ts";
import { type Notice, notify, type TmuxChannel } from "./channels.ts";

interface Parts {
  /** Returns the tmux servers that are watched and running. */
  servers(): TmuxChannel[];
  /** Also told of each notice, whichever states the settings ask for. */
  onNotices?(notices: Notice[]): void;
  givenNameOf?: GivenNames["of"];
  log: Log;
}

export class Notifier {
  readonly #parts: Parts;
  readonly #settings = settingsReader();
  /** The live agents of this machine whose state has been read at least once. */
  readonly #read = new Set<string>();
  #queued: Promise<Notice | undefined>[] = [];
  #failures: { texts: string[]; under: unknown } | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** What failed at the last notification, unless the settings have changed since. */
  get warnings(): string[] {
    return this.#failures && this.#failures.under === this.#settings() ? this.#failures.texts : [];
  }

  /** Takes every event of an agent. `machine` names another machine, whose process ids mean nothing here. */
  hear({ type, host, agent }: AgentEvent, machine?: string): void {
    const { id, state, pid } = agent;
    const isFirstState = machine === undefined && !this.#read.has(id);
    if (type === "gone") this.#read.delete(id);
    // The events of one look come together, and all of them count as the first.
    else if (isFirstState && state !== "unknown") queueMicrotask(() => this.#read.add(id));

    // The script that ran a Turn has its result, so only a dialog there needs the person.
    const isNews = type === "blocked" || (type === "turn-ended" && state === "done" && host !== "run");
    if (!isNews || agent.isSeen) return;
    const chosenName = this.#parts.givenNameOf?.(agent) ?? agent.chosenName;
    const notice = { agent: { ...agent, chosenName }, host, machine };
    // The daemon before this one has already told of a dialog that was open when this one started.
    const wasTold = isFirstState && pid !== undefined ? isOlderThanDaemon(pid) : Promise.resolve(false);
    if (this.#queued.push(wasTold.then((told) => (told ? undefined : notice))) > 1) return;
    queueMicrotask(() => void this.#tell().catch((error: unknown) => this.#parts.log(errorMessage(error))));
  }

  async #tell(): Promise<void> {
    const notices = (await Promise.all(this.#queued.splice(0))).filter((notice) => notice !== undefined);
    if (notices.length === 0) return;
    this.#parts.onNotices?.(notices);
    const loaded = this.#settings();
    const texts = await notify(notices, loaded.settings.notifications, this.#parts.servers());
    this.#failures = { texts, under: loaded };
    for (const text of texts) this.#parts.log(text);
  }
}

async function isOlderThanDaemon(pid: number): Promise<boolean> {
  const [own] = (await systemProcessTable().trees([pid])).get(pid) ?? [];
  return own !== undefined && own.ageMs > process.uptime() * 1000;
}
