/** Finds the agent that a request opens or revises a Thread for, and binds the Thread to it. */
import { agentEnvironment } from "@cueloop/config/internal";
import type { ParsedParams } from "@cueloop/protocol/internal";
import * as review from "@cueloop/review/internal";
import { type Binding, CueloopError, errorCode } from "@cueloop/schema";
import { hasLeft } from "@cueloop/schema/internal";
import type { AgentRegistry } from "../agents/registry.ts";
import { bindingForAgent, bindingForCaller, bindingForPane } from "../deliveries/new-binding.ts";
import type { Call, Handlers } from "../handler.ts";
import { locatePane } from "../panes/handlers.ts";
import type { PaneService } from "../panes/pane-service.ts";
import { evidenceOf } from "../threads/calling-agent.ts";

type Request = Pick<ParsedParams<"session.openSource">, "bindTo" | "env">;

export interface BindTarget
  extends review.Claimant, Pick<NonNullable<Request["bindTo"]>, "type" | "unless"> {}

interface Parts {
  agents: AgentRegistry;
  getAgent: Handlers["agent.get"];
  panes: PaneService;
  home: string;
}

export class Binder {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Resolves to undefined when the request is for no agent. Throws when the agent that it names is not there. */
  async findTarget({ bindTo, env: whole }: Request, call: Call): Promise<BindTarget | undefined> {
    if (!bindTo) return undefined;
    const { agents, getAgent, panes } = this.#parts;
    const { type, unless } = bindTo;
    const env = whole && agentEnvironment(whole);
    switch (bindTo.type) {
      case "caller": {
        const binding = await bindingForCaller({ ...bindTo, env }, this.#parts);
        const evidence = await evidenceOf(call.caller);
        return binding || evidence.agents.length > 0 ? { type, unless, binding, evidence } : undefined;
      }
      case "pane": {
        const { pane } = await locatePane(panes, { tmuxSocket: bindTo.tmuxSocket, id: bindTo.paneId });
        return { type, unless, binding: bindingForPane(pane, env) };
      }
      case "agent": {
        const { id } = await getAgent({ agent: bindTo.agent, tmuxSocket: bindTo.tmuxSocket }, call);
        return { type, unless, binding: bindingForAgent(agents, id, env) };
      }
      case "session":
        return {
          type,
          unless,
          binding: { harness: bindTo.harness, harnessSessionId: bindTo.harnessSessionId },
        };
    }
  }

  /** Finds the agent whose own changes are being opened. Those of an agent that has left are reviewed with no Binding. */
  findAuthor(author: { agent: string; tmuxSocket?: string }, { bindTo, env }: Request, call: Call) {
    const request = { bindTo: { type: "agent" as const, ...author, unless: bindTo?.unless }, env };
    return this.findTarget(request, call).catch((error: unknown) => {
      if (errorCode(error) === "not_found") return undefined;
      throw error;
    });
  }

  /** Refuses an agent's revision of a Thread whose own agent is still there, since it would then wait for that verdict. */
  async checkRevision(record: review.ThreadRecord, target: BindTarget | undefined): Promise<void> {
    const agent = record.bindings[0]?.agent;
    if (!agent || !target || mayContinue(record, target)) return;
    if (hasLeft(await this.#parts.agents.bound(agent).status())) return;
    throw new CueloopError("forbidden", `Review ${record.id} belongs to another agent, ${agent.label}.`, {
      hint: `Open a review of your own. The person can move this one with: cueloop session bind-pane ${record.id} AGENT`,
    });
  }
}

/** A Pane is the person's explicit choice, which moves a Thread. An adapter's session follows its own rules. */
export function mayContinue(record: review.ThreadRecord, target: BindTarget): boolean {
  return (
    target.type === "pane" || target.type === "session" || review.claimOn(record, target) !== "another's"
  );
}

export function bindToTarget(
  record: review.ThreadRecord,
  target: BindTarget | undefined,
  context: review.Context,
): review.ThreadRecord {
  if (!target?.binding || isExcepted(record, target) || !mayContinue(record, target)) return record;
  const chosen = target.type === "pane" || target.type === "agent";
  return review.bind(record, { ...target.binding, chosen }, context);
}

/** Returns the Binding that `bindToTarget` made, or null when it made none. */
export function bindingOfTarget(record: review.ThreadRecord, target: BindTarget | undefined): Binding | null {
  if (!target?.binding || isExcepted(record, target) || !mayContinue(record, target)) return null;
  return review.findBinding(record, target.binding) ?? null;
}

function isExcepted(record: review.ThreadRecord, { unless }: BindTarget): boolean {
  return unless === "resolved" && review.currentMessage(record) !== undefined;
}
