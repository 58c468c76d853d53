/** A host is a place where agents run. It lists its agents, and offers whichever other abilities it has. */
import { createHash } from "node:crypto";
import type { FindOptions, LookForDialog, SendOptions } from "@cueloop/agent-terminal/internal";
import type { InboxItem } from "@cueloop/protocol/internal";
import type { Agent, AgentReason, AgentState, BoundAgent, SendOutcome } from "@cueloop/schema";

/** What an agent is doing, in the words of `cueloop panes`. */
export interface AgentStatus {
  state: AgentState;
  reason?: AgentReason;
  /** The person has unsent text at the agent's prompt. */
  hasDraft?: boolean;
  /** Any value that differs after each turn. It reveals a turn that began and ended between two looks. */
  turnMark?: string | number;
  /** The end of the agent's output, where the host can see its screen. */
  excerpt?: string;
}

export const GONE: AgentStatus = { state: "gone" };
export const UNKNOWN: AgentStatus = { state: "unknown" };

export interface HostedAgent extends AgentStatus {
  /** Made by `agentId`. */
  id: string;
  kind: string;
  name: string;
  /** A name that the person chose, such as that of its window. Notifications start with it. */
  chosenName?: string;
  cwd: string;
  pid?: number;
  /** The agent's own id for its conversation, where the host knows it. */
  sessionId?: string;
  /** The first process of its terminal, for an agent that is known only by its screen. */
  terminalPid?: number;
  /** It is another agent of the list, seen through that agent's screen, so it is not listed itself. */
  isMirror?: boolean;
  limits?: Agent["limits"];
  /** The person is looking at it, or has been shown this state already, so no notification is due. */
  isSeen?: boolean;
  /** Where it is, for an agent in tmux. */
  inPane?: { id: string; tmuxSocket: string; label: string; workspaceLabel: string };
}

/** Where a command was run. */
export interface CallerPlace {
  tmuxSocket?: string;
  tmuxPane?: string;
}

export interface AgentHost {
  /** Starts looking for agents that nobody has asked about. */
  start?(): void;
  /** Returns the agents as they were last seen. One that has left stays listed for a while. */
  list(): HostedAgent[];
  /**
   * Makes `list` cover this caller's agents, and resolves to warnings for the person. With `findNew`, it also looks for
   * agents that have started since the last look.
   */
  refresh?(caller: CallerPlace, options: { findNew: boolean }): Promise<string[]>;
  /** Returns the id of the agent that a word names in this host's own terms, such as `%12` in tmux. */
  idOfAddress?(word: string, caller: CallerPlace): string | undefined;
  /** Present if a Thread can be bound to this host's agents. */
  bindings?: HostBindings;
  /** Returns this host's agents as inbox items of its own type, each with its `agentId`. Without it, each is an item of the type `agent`. */
  inboxItems?(): InboxItem[];

  /** Looks at the agent now, on a host that otherwise only looks from time to time. */
  look?(id: string): Promise<void>;
  /** Returns the agent's screen as plain text. With `colour`, a host that has the colour codes leaves them in. */
  screen?(id: string, options?: { colour?: boolean }): string;
  /** Takes a fresh look at the agent's terminal, with the means to press its keys. Dialogs are answered through this. */
  snapshot?(id: string): ReturnType<LookForDialog>;
  /** Types a prompt, if that is safe. */
  send?(id: string, text: string, options?: Omit<SendOptions, "instance">): Promise<SendOutcome>;
  /** Looks for a prompt whose typing was cut short. Resolves to undefined when the screen does not tell. */
  findSent?(
    id: string,
    text: string,
    options: Omit<FindOptions, "instance">,
  ): Promise<SendOutcome | undefined>;
  /** Brings the agent's terminal in front of the person. */
  focus?(id: string, caller: CallerPlace): Promise<void>;
  /** Returns a sentence that tells the person how to get to the agent, for when an ability is missing. */
  hint?(agent: HostedAgent): string;

  /** Whether the daemon has to stay up for this host. */
  hasWork?(): boolean;
  close?(): void;
}

export interface HostBindings {
  /** Returns the id of the agent that a Binding names, or undefined when that agent belongs to another host. */
  idOf(agent: BoundAgent): string | undefined;
  /** Returns what a Binding stores of an agent that `list` gives. */
  describe(id: string): BoundAgent | undefined;
  status(agent: BoundAgent): Promise<AgentStatus>;
  /** Takes the place of the host's `send`, on a host that can bring a bound agent back to give it a Message. */
  send?(agent: BoundAgent, text: string, options: Omit<SendOptions, "instance">): Promise<SendOutcome>;
  /** Present on a host that has to poll. It lists and polls the agent until the returned function is called. */
  follow?(agent: BoundAgent, cwd: string): () => void;
}

/** `key` names one run of one agent within its host, so the id is the same after the daemon restarts. */
export function agentId(host: string, key: string): string {
  return `${host}-${createHash("sha256").update(key).digest("hex").slice(0, 8)}`;
}
