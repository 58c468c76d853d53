/** Shows the dry run of an undo, a redo or an apply, and writes exactly that once the person has confirmed it. */
import type { DaemonClient } from "@cueloop/client";
import type { WriteResult } from "@cueloop/protocol/internal";
import { describeWritten } from "@cueloop/view-model/internal";
import { callWrite, dryRun, type WriteRequest } from "@cueloop/view-model/internal/screen";
import { type Exit, Screen } from "../screen.ts";
import type { Terminal } from "../terminal/terminal.ts";
import type { WriteState } from "./state.ts";
import { update, type WriteEffect } from "./update.ts";
import { view } from "./view.ts";

/** Resolves to a sentence about what was written, or to undefined when the person cancels. Throws if the dry run is refused. */
export async function confirmWrite(
  client: DaemonClient,
  parent: { yieldTo(run: (terminal: Terminal) => Promise<Exit>): Promise<void> },
  request: WriteRequest,
  subject: string,
): Promise<string | undefined> {
  const plan = await dryRun(client, request);
  let written: WriteResult | undefined;
  await parent.yieldTo((terminal) =>
    runWrite(client, terminal, { request, subject, plan }, (result) => (written = result)),
  );
  return written && describeWritten(written);
}

function runWrite(
  client: DaemonClient,
  terminal: Terminal,
  first: Pick<WriteState, "request" | "subject" | "plan">,
  onWritten: (result: WriteResult) => void,
): Promise<Exit> {
  const takeKeysSoon = () => setImmediate(() => screen.set((state) => ({ ...state, isShown: true })));

  async function planAgain(request: WriteRequest): Promise<void> {
    const plan = await dryRun(client, request);
    screen.set((state) => ({ ...state, request, plan, isShown: false, firstRow: 0 }));
    takeKeysSoon();
  }

  async function perform(effect: WriteEffect): Promise<void> {
    const { request, plan } = screen.state;
    if (effect.type === "leave") return screen.exit();
    if (effect.type === "toggle-shared")
      return planAgain(request.kind === "undo" ? { ...request, withShared: !request.withShared } : request);
    try {
      onWritten(await callWrite(client, request, { expect: plan.planId, tell: effect.tell }));
      screen.exit();
    } catch (error) {
      // The files may have changed since the dry run. If another one fails too, the write's own error is the one to show.
      await planAgain(request).catch(() => {});
      throw error;
    }
  }

  const screen: Screen<WriteState, WriteEffect> = new Screen<WriteState, WriteEffect>(
    terminal,
    { ...first, size: terminal.size(), isShown: false, firstRow: 0 },
    { update, view, perform, resize: (state, size) => ({ ...state, size }) },
  );
  takeKeysSoon();
  return screen.exited;
}
