/** Shows an agent's dialog, keeps it up to date, and sends the person's answer to exactly that dialog. */
import type { DaemonClient } from "@cueloop/client";
import type { Dialog } from "@cueloop/schema/internal";
import { DIALOG_REFRESH_MS, readDialog, sendAnswer } from "@cueloop/view-model/internal";
import { editorWith, refresher } from "@cueloop/view-model/internal/screen";
import { type Exit, Screen } from "../screen.ts";
import type { Terminal } from "../terminal/terminal.ts";
import { type DialogState, showing, withOpenDialog } from "./state.ts";
import { type DialogEffect, update } from "./update.ts";
import { view } from "./view.ts";

export type DialogResult =
  | { type: "none" }
  | { type: "left" }
  | { type: "jump" }
  | { type: "answered"; answer: string };

/** Resolves once the person has left the screen, or has answered and the agent asks nothing more. */
export async function answerDialog(
  client: DaemonClient,
  parent: { yieldTo(run: (terminal: Terminal) => Promise<Exit>): Promise<void> },
  address: { agent: string; tmuxSocket?: string },
  subject: string,
): Promise<DialogResult> {
  // From here on the id is used, because another agent may start in the same pane.
  const { id: agent } = await client.call("agent.get", address);
  const read = () => readDialog(client, agent);
  const first = await read();
  if (!first) return { type: "none" };
  let result: DialogResult = { type: "left" };

  await parent.yieldTo(async (terminal) => {
    let isAnswering = false;

    function takeKeysSoon(): void {
      const open = (state: DialogState): DialogState =>
        state.stage.type === "opening" ? { ...state, stage: { type: "choosing" } } : state;
      setImmediate(() => screen.set(open));
    }

    function show(dialog: Dialog): void {
      screen.set((state) => ({ ...state, ...showing(dialog) }));
      takeKeysSoon();
    }

    function finish(how: DialogResult): void {
      result = how;
      screen.exit();
    }

    async function send(options: string[], text: string | undefined): Promise<void> {
      screen.set((state) => ({ ...state, notice: { text: "Answering…", style: "faint" } }));
      const { next, error } = await sendAnswer(client, {
        agent,
        dialog: screen.state.dialog.id,
        options,
        text,
      });
      if (error) {
        screen.set((state) => withOpenDialog(state, next));
        throw error;
      }
      const answer = text ?? options.join(", ");
      if (!next) return finish({ type: "answered", answer });
      const notice = { text: `You answered "${answer}". This is the next dialog.`, style: "added" } as const;
      screen.set((state) => ({ ...state, editor: editorWith(""), notice }));
      show(next);
    }

    async function perform(effect: DialogEffect): Promise<void> {
      const { stage } = screen.state;
      if (effect.type === "leave") return screen.exit();
      if (effect.type === "jump") return finish({ type: "jump" });
      if (effect.type === "show-next")
        return stage.type === "closed" && stage.next ? show(stage.next) : undefined;
      isAnswering = true;
      await send(effect.options, effect.text).finally(() => (isAnswering = false));
    }

    const screen: Screen<DialogState, DialogEffect> = new Screen<DialogState, DialogEffect>(
      terminal,
      { ...showing(first), subject, editor: editorWith(""), size: terminal.size() },
      { update, view, perform, resize: (state, size) => ({ ...state, size }) },
    );
    takeKeysSoon();
    const refresh = refresher(async () => {
      const open = await read();
      if (!isAnswering) screen.set((state) => withOpenDialog(state, open));
    });
    const timer = setInterval(
      () => void refresh().catch((error: unknown) => screen.fail(error)),
      DIALOG_REFRESH_MS,
    );
    return screen.exited.finally(() => clearInterval(timer));
  });
  return result;
}
