/**
 * What may be passed on to another machine. That machine sees only the link, which is its owner and runs under no agent,
 * so whatever depends on who is calling is decided here.
 */
import type { Method } from "@cueloop/protocol";
import { CueloopError } from "@cueloop/schema";
import type { Call, Caller } from "../handler.ts";
import type { Fields } from "./outgoing.ts";

/** Each says what only the person does. */
const FOR_THE_PERSON: Partial<Record<Method, string>> = {
  "agent.answer": "answers a dialog",
  "agent.redo": "has cueloop write to a work tree",
  "agent.undo": "has cueloop write to a work tree",
  "session.acceptFinding": "accepts a finding",
  "session.critique": "starts a critique",
  "session.dismissFinding": "dismisses a finding",
  "session.findings": "reads the findings",
  "session.reviewThreads": "reads the review threads",
  "session.stopCritique": "stops a critique",
  "session.allowChecks": "allows a repository's checks",
  "session.apply": "has cueloop write to a work tree",
  "session.sendMessage": "gives a verdict",
};

/** These need the caller itself to be on that machine. Each says what cannot be done from here. */
const NOT_PASSED_ON: Partial<Record<Method, string>> = {
  "harness.bind": "bind an adapter to a review",
  "pane.focus": "move a terminal",
  "session.finishPost": "post a review",
  "session.startPost": "post a review",
};

export function assertMayPassOn(
  { method, caller }: Call,
  params: Fields,
  machine: string,
  isInsideAgent: (caller: Caller) => boolean,
): void {
  if (caller.role !== "owner") {
    throw new CueloopError(
      "forbidden",
      `Only the owner may reach ${machine}; this connection is ${caller.role}.`,
      {
        hint: "Connect as the owner, or to the daemon of that machine.",
      },
    );
  }
  const impossible = NOT_PASSED_ON[method];
  if (impossible)
    throw new CueloopError("unsupported", `cueloop cannot ${impossible} on ${machine} from here.`, {
      hint: `Log in to ${machine}, and run it there.`,
    });
  const personal = FOR_THE_PERSON[method];
  if (personal && params.dryRun !== true && isInsideAgent(caller)) {
    throw new CueloopError(
      "forbidden",
      `This runs inside an agent, and only the person ${personal} on ${machine}.`,
      { hint: "Ask them to do it in a terminal of their own." },
    );
  }
}
