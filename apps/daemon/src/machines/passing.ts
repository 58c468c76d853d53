/** Passes each call that names `NAME/ID` on to that machine. The few methods that need more than that are listed here. */
import type { Method } from "@cueloop/protocol";
import type { ParsedParams } from "@cueloop/protocol/internal";
import {
  type Agent,
  CueloopError,
  errorCode,
  errorMessage,
  type SendOutcome,
  type ThreadSummary,
} from "@cueloop/schema";
import { qualifiedId } from "@cueloop/schema/internal";
import { agentGone } from "../agents/handlers.ts";
import type { Call, Caller, Handlers } from "../handler.ts";
import { assertMayPassOn } from "./guards.ts";
import type { MachineService, Remote } from "./machine-service.ts";
import { destinationOf, type Fields, mayNameMachine, outgoingParams } from "./outgoing.ts";
import { isLinkFault } from "./remote-machine.ts";

/** `params` are as the machine gets them, and `pass` sends the call there as it is. */
type Passing<P> = (params: P, context: Remote & { call: Call; pass: () => Promise<unknown> }) => unknown;

/** A text that may have been typed is an outcome and not an error, so that no client offers to send it again. */
const passText: Passing<unknown> = (_params, { pass }) =>
  pass().catch((error: unknown): SendOutcome => {
    if (errorCode(error) !== "unconfirmed") throw error;
    return { type: "unconfirmed", pressedEnter: true, message: errorMessage(error) };
  });

/** A second terminal can show an agent of these hosts. */
const ATTACHABLE_HOSTS = new Set(["tmux", "run"]);

const SPECIAL_CASES: { [M in Method]?: Passing<ParsedParams<M>> } = {
  "session.watch": ({ id }, { reviews, call }) => reviews.watch(id, call.caller).then(() => ({})),

  "session.unwatch"({ id }, { reviews, call }) {
    reviews.unwatch(id, call.caller);
    return {};
  },

  "session.get": ({ id, view }, { reviews, call, pass }) =>
    view === "discussion" && reviews.isWatching(id, call.caller) ? reviews.discussion(id) : pass(),

  "session.setDraft": ({ id, draft }, { reviews }) => reviews.setDraft(id, draft).then(() => ({})),

  /** A wait that parked there would take the Message from the agent, so this one only watches. It outlasts a lost link. */
  async "session.wait"({ id, timeoutMs, after, view }, { machine, call: { caller } }) {
    const deadline = performance.now() + timeoutMs;
    const get = (wanted: string) => machine.pass("session.get", { id, view: wanted }, { retries: false });
    do {
      const news = machine.nextNews(deadline - performance.now(), caller.left);
      try {
        const { message } = (await get("summary")) as ThreadSummary;
        if (message && message.id !== after) return await get(view);
      } catch (error) {
        if (!isLinkFault(error) || machine.isClosed) throw error;
      }
      await news;
    } while (performance.now() < deadline && !caller.left.aborted);
    return null;
  },

  "agent.send": passText,
  "pane.send": passText,

  /** The caller runs under no agent of that machine. */
  "harness.bindCaller": () => null,

  /** This is never repeated: if the first try closed the dialog, the second would be refused as too late. */
  "agent.answer": (params, { machine, call }) =>
    machine.pass(call.method, params, { requestKey: call.requestKey, retries: false }),

  /** A wait for an agent carries on while the link is lost. */
  "agent.get": ({ agent }, { machine, pass }) =>
    pass().catch((error: unknown) => {
      const known = machine.mirror.agents.find(({ id }) => id === qualifiedId(machine.link.name, agent));
      if (isLinkFault(error) && known) return known;
      throw error;
    }),

  async "agent.focus"({ agent }, { machine }) {
    const { link } = machine;
    const { id, state, host } = (await machine.pass("agent.get", { agent })) as Agent;
    if (state === "gone") throw agentGone();
    if (!ATTACHABLE_HOSTS.has(host)) {
      throw new CueloopError(
        "unsupported",
        `This agent is not in tmux on ${link.name}, so ssh cannot attach.`,
        {
          hint: "Go to its own terminal, or start it in tmux.",
        },
      );
    }
    return { attach: link.sshCommand(["agents", "attach", id.slice(link.name.length + 1)], { tty: true }) };
  },
};

export function withMachinePassing(
  handlers: Handlers,
  machines: MachineService,
  isInsideAgent: (caller: Caller) => boolean,
): Handlers {
  const passing = Object.entries(handlers).map(([name, handler]) => {
    // The table pairs each method's params with its handler, which TypeScript cannot follow through a union.
    const method = name as Method;
    const here = handler as (params: Fields, call: Call) => unknown;
    const specialCase = SPECIAL_CASES[method] as Passing<Fields> | undefined;
    if (!mayNameMachine(method)) return [method, here];

    function route(given: Fields, call: Call): unknown {
      const destination = destinationOf(method, given, (word) => machines.get(word) !== undefined);
      const remote = destination && machines.get(destination.machine);
      if (!destination || !remote) return here(given, call);
      assertMayPassOn(call, given, destination.machine, isInsideAgent);
      const params = outgoingParams(method, given, destination, (word) =>
        remote.machine.mirror.paneNamed(word),
      );
      const pass = () =>
        remote.machine.pass(method, params, { requestKey: call.requestKey, signal: call.caller.left });
      return specialCase ? specialCase(params, { ...remote, call, pass }) : pass();
    }
    return [method, route];
  });
  return { ...handlers, ...Object.fromEntries(passing) };
}
