/** All that is remembered of one tmux pane between looks. It does work only for what has changed. */
import { type Evidence, type Reading, readAgent, recogniseProcess, type Signal } from "@cueloop/agents";
import type { AgentReason, AgentState, ProcessFigures, Profile } from "@cueloop/schema";
import { isRunning } from "@cueloop/signals";
import { submitKeys } from "@cueloop/signals/internal";
import type { TmuxPane } from "@cueloop/tmux";
import { type Sample, sample } from "../processes/figures.ts";
import type { ProcessInfo, ProcessTable } from "../processes/process-table.ts";
import { follow, type Occupant, type Sight } from "./occupant.ts";
import { plainScreen } from "./screen-text.ts";
import { SignalFiles } from "./signal-file.ts";
import { Turns } from "./turns.ts";

export interface Surroundings {
  profiles: readonly Profile[];
  processes: ProcessTable;
  onSignal(paneId: string): void;
}

export interface Explanation {
  state: AgentState;
  reason?: AgentReason;
  /** The evidence and the rule that gave the state, as in `footer:interrupt-hint`. */
  rule: string;
  recognisedBy?: Reading["recognisedBy"];
  composer: Reading["composer"];
  /** What the agent says of itself. */
  signal?: Signal;
  /** The screen in the format of the recorded ones, which `readAgent` takes. */
  recording: Required<Evidence> & { agent: string | null; state: AgentState };
}

/** How often the processes of a pane that keeps drawing are read again. */
const PROCESS_REFRESH_MS = 2_000;
/** An agent draws within this long of changing its signal, if it is going to. */
const SIGNAL_SETTLE_MS = 1_000;

/** An agent makes its signal file as it starts, within this long of drawing. */
const SIGNAL_APPEARS_MS = 5_000;

const PANE_EVIDENCE = ["title", "command", "cwd", "cols", "rows"] as const;

export class PaneWatch {
  pane: TmuxPane;
  /** Absent until it has been captured. */
  screen: string | undefined;
  screenChangedAt = 0;
  capturedAt = 0;
  occupant: Occupant | undefined;

  readonly #around: Surroundings;
  #tree: readonly ProcessInfo[] = [];
  #treeReadAt = -Infinity;
  #agentProcess: ProcessInfo | undefined;
  #agentStartedAt = 0;
  #argv: readonly string[] = [];
  #decidedOn: Sight | undefined;
  #turns: Turns | undefined;
  #sample: Sample | undefined;
  #signalFile: SignalFiles | undefined;
  /** Dropped when any of its evidence changes. */
  #reading: { value: Reading; signal: Signal | undefined } | undefined;

  constructor(pane: TmuxPane, around: Surroundings) {
    this.pane = pane;
    this.#around = around;
  }

  get figures(): ProcessFigures | undefined {
    return this.#sample?.figures;
  }

  /** How many of the occupant's turns were over before any look saw them run. */
  get missedTurns(): number {
    return this.#turns?.missed ?? 0;
  }

  /** Takes what tmux lists now, and says whether the screen may have changed with no output to show for it. */
  seePane(pane: TmuxPane): boolean {
    if (Date.now() - this.screenChangedAt < SIGNAL_APPEARS_MS) this.#signalFile?.pollIfUnwatched();
    if (pane === this.pane) return this.screen === undefined;
    const changed = PANE_EVIDENCE.some((field) => pane[field] !== this.pane[field]);
    if (pane.command !== this.pane.command) this.#treeReadAt = -Infinity;
    if (changed) this.#reading = undefined;
    this.pane = pane;
    return changed || this.screen === undefined;
  }

  seeScreen(screen: string, now: number): void {
    this.capturedAt = now;
    this.#signalFile?.refresh();
    if (screen === this.screen) return;
    // Before the first look, tmux's clock is the only one that was running.
    this.screenChangedAt = this.screen === undefined ? Math.min(now, this.pane.activity * 1000) : now;
    this.screen = screen;
    this.#reading = undefined;
  }

  wantsProcesses(now: number): boolean {
    if (this.#treeReadAt === -Infinity) return true;
    if (this.#agentProcess && !isRunning(this.#agentProcess.pid)) return true;
    if (this.screenChangedAt <= this.#treeReadAt) return false;
    // An agent can start under a wrapper, which keeps its name.
    const drawnByAgent = !this.#agentProcess && this.#read(now).agent !== null;
    return drawnByAgent || now - this.#treeReadAt >= PROCESS_REFRESH_MS;
  }

  seeProcesses(all: readonly ProcessInfo[], now: number): void {
    const tree = withoutDriven(all);
    const { profiles } = this.#around;
    const front = tree.filter(({ inFront }) => inFront);
    const found = recogniseProcess(front, profiles);
    // Our own screens quote agents, and a script or npx may have started them.
    const argv = (found?.process ?? front.find(isOurs) ?? front[0])?.argv ?? [];
    if (argv.join("\0") !== this.#argv.join("\0")) this.#reading = undefined;
    if (found?.process.pid !== this.#agentProcess?.pid) this.#meet(found);
    this.#tree = tree;
    this.#treeReadAt = now;
    this.#argv = argv;
    this.#agentProcess = found?.process;
    const isAgentItself = (child: ProcessInfo) =>
      recogniseProcess([child], profiles)?.profile === found?.profile;
    this.#sample = found && sample(tree, found.process, isAgentItself, this.#sample, now);
  }

  /** Brings `occupant` up to date with all that has been seen. */
  decide(now: number): void {
    if (this.screen === undefined) return;
    const reading = this.#read(now);
    const same = reading === this.#decidedOn?.reading && this.#tree === this.#decidedOn.tree;
    if (same && !this.#turns?.isUndecided) return;
    this.#decidedOn = { reading, process: this.#agentProcess, tree: this.#tree, now };
    const occupant = follow(this.occupant, this.#decidedOn);
    if (!this.#turns || occupant?.run !== this.occupant?.run || occupant?.kind !== this.occupant?.kind) {
      this.#turns = new Turns(this.#around.profiles.find(({ kind }) => kind === occupant?.kind));
    }
    this.occupant = occupant && { ...occupant, reading: this.#turns.see(occupant.reading, now) };
  }

  /** The agent itself states this state, so it needs no second look. */
  isSignalled(state: AgentState): boolean {
    return this.#signalFile?.signal?.state === state;
  }

  /** For how long the screen has been behind a signal that has just changed. */
  behindSignalMs(now: number): number | undefined {
    const file = this.#signalFile;
    const reading = this.#reading?.value;
    if (!file?.signal || !reading || now - file.changedAt > SIGNAL_SETTLE_MS) return undefined;
    return reading.state !== file.signal.state || restsOnSignal(reading) ? now - file.changedAt : undefined;
  }

  explain(): Explanation | undefined {
    if (this.screen === undefined) return undefined;
    const { agent, state, reason, rule, recognisedBy, composer } =
      this.occupant?.reading ?? this.#read(Date.now());
    const evidence = this.#evidence();
    const recording = { agent, state, ...evidence, screen: plainScreen(evidence.screen) };
    return { state, reason, rule, recognisedBy, composer, signal: this.#signalFile?.signal, recording };
  }

  /** The keys that send a prompt to the occupant. Where the system hides its environment, ours is the best guess. */
  async submitKeys(): Promise<string[]> {
    if (!this.occupant?.process) return [];
    const { pid, argv } = this.occupant.process;
    const env = this.#around.processes.environment(pid) ?? process.env;
    return submitKeys(this.occupant.kind, { env, argv, cwd: this.pane.cwd, startedAt: this.#agentStartedAt });
  }

  close(): void {
    this.#signalFile?.close();
  }

  #meet(agent: { profile: Profile; process: ProcessInfo } | undefined): void {
    this.close();
    this.#reading = this.#sample = this.#signalFile = undefined;
    if (!agent) return;
    const { pid, ageMs } = agent.process;
    this.#agentStartedAt = Date.now() - ageMs;
    const env = this.#around.processes.environment(pid);
    const onChange = () => this.#around.onSignal(this.pane.id);
    this.#signalFile = new SignalFiles({ profile: agent.profile, pid, cwd: this.pane.cwd, env }, onChange);
    this.#signalFile.refresh();
  }

  #evidence(): Required<Evidence> {
    const { title, command, cols, rows } = this.pane;
    return { cols, rows, title, command, argv: this.#argv, screen: this.screen ?? "" };
  }

  #read(now: number): Reading {
    const signal = this.#signalFile?.signal;
    const kept = this.#reading;
    // A signal outranks the screen only while it is new, so such a reading can change with time alone.
    if (kept && kept.signal === signal && !restsOnSignal(kept.value)) return kept.value;
    const value = readAgent(this.#evidence(), { profiles: this.#around.profiles, signal, now });
    this.#reading = { value, signal };
    return value;
  }
}

/** This daemon, or a command that has named itself. */
const isOurs = ({ pid, argv }: ProcessInfo) => pid === process.pid || argv[0] === "cueloop";

/** An agent that cueloop drives is in front of a terminal of its own, and no part of the pane that started cueloop. */
function withoutDriven(tree: readonly ProcessInfo[]): ProcessInfo[] {
  const drivers = new Set<number>();
  return tree.filter((member) => {
    const isDriven = drivers.has(member.ppid);
    if (isDriven || isOurs(member)) drivers.add(member.pid);
    return !isDriven;
  });
}

const restsOnSignal = ({ rule }: Reading) => rule.startsWith("signal:");
