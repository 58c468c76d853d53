/** An agent's dialog. A label does not tell which option allows something, so every option takes two taps. */
import type { Dialog } from "@cueloop/schema/internal";
import { choicesOf, closedDialogNotice, dialogAsks, questionLinesOf } from "@cueloop/view-model/internal";
import { useSignal } from "@preact/signals";
import { Hand } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { daemon } from "../connection/index.ts";
import { DraftBox } from "../ui/draft-box.tsx";
import { draftOf } from "../ui/drafts.ts";
import { Notice } from "../ui/notice.tsx";
import { TwoTapButton } from "../ui/two-tap-button.tsx";
import type { FollowedDialog } from "./use-dialog.ts";

interface Props {
  agent: string;
  name: string;
  followed: FollowedDialog;
}

export function DialogCard({ agent, name, followed }: Props) {
  const { shown, open, failure, showOpen } = followed;
  const isLong = useSignal(false);
  useEffect(() => {
    const card = document.getElementById("dialog");
    // The next dialog is read from its first line, wherever the last one was left.
    card?.scrollIntoView({ block: "start" });
    isLong.value = (card?.offsetHeight ?? 0) > (card?.parentElement?.clientHeight ?? 0);
  }, [shown?.id]);
  const problem = failure && <Notice>{failure}</Notice>;
  const words = draftOf(`answer:${agent}`);
  const takesWords = shown?.id === open?.id && shown?.takesText;
  const unsent = words.value !== "" && !takesWords && <UnsentAnswer agent={agent} />;
  if (!shown || shown.id !== open?.id) {
    const action = (
      <button id="dialog" class="button" onClick={showOpen}>
        {open ? "Show it" : "OK"}
      </button>
    );
    return (
      <>
        {problem}
        {unsent}
        {shown && (
          <Notice tone="warning" action={action}>
            {closedDialogNotice(open)}
          </Notice>
        )}
      </>
    );
  }

  const isAnswerable = choicesOf(shown).length > 0;
  return (
    <section id="dialog" class="dialog-card" aria-label="Dialog" tabIndex={-1} onKeyDown={moveAmongChoices}>
      <h3>
        <Hand /> {name} {dialogAsks(shown)}
      </h3>
      {isAnswerable ? (
        <>
          {isLong.value && <p class="tone-faint">The options follow the end of this.</p>}
          <Question key={`question ${shown.id}`} dialog={shown} />
          {shown.isCut && <Notice tone="warning">The agent's screen may show only a part of this.</Notice>}
          <Choices key={shown.id} agent={agent} dialog={shown} followed={followed} />
        </>
      ) : (
        <p>cueloop cannot answer this dialog safely. Answer it in the agent's own terminal.</p>
      )}
      {problem}
      {unsent}
    </section>
  );
}

function Question({ dialog }: { dialog: Dialog }) {
  return (
    <pre class={`question ${dialog.reason}`} role="region" aria-label="What is asked" tabIndex={0}>
      {questionLinesOf(dialog).map(({ text, tone }, index) => (
        <span key={index} class={tone && `tone-${tone}`}>
          {`${text}\n`}
        </span>
      ))}
    </pre>
  );
}

function Choices({ agent, dialog, followed }: { agent: string; dialog: Dialog; followed: FollowedDialog }) {
  const ticked = useSignal(dialog.options.filter((option) => option.ticked).map(({ label }) => label));
  const words = draftOf(`answer:${agent}`);
  const disabled = followed.isAnswering === true || daemon.status.value.type !== "connected";

  function toggle(label: string): void {
    const labels = dialog.options.map((option) => option.label);
    ticked.value = labels.filter((each) => ticked.value.includes(each) !== (each === label));
  }
  async function sendWords(): Promise<void> {
    const text = words.value;
    if (disabled || text.trim() === "") return;
    // An agent's dialog takes one line.
    if ((await followed.answer([], text.replace(/\s*\n\s*/g, " ").trim())) && words.value === text)
      words.value = "";
  }

  return (
    <div class="choices" aria-busy={followed.isAnswering}>
      {choicesOf(dialog).map(({ type, label, description, isUnavailable }) => {
        const text = (
          <span>
            {label} {description && <small>{description}</small>}
          </span>
        );
        if (type === "tick")
          return (
            <label key={label} class="button choice">
              <input
                type="checkbox"
                checked={ticked.value.includes(label)}
                disabled={disabled}
                onChange={() => toggle(label)}
              />
              {text}
            </label>
          );
        if (type === "text")
          return (
            <div key={label} class="box-and-button">
              <DraftBox
                draft={words}
                label="Your answer"
                placeholder={label}
                onSubmit={() => void sendWords()}
              />
              <button
                class="button"
                disabled={disabled || words.value.trim() === ""}
                onClick={() => void sendWords()}
              >
                Answer
              </button>
            </div>
          );
        const options = type === "submit" ? ticked.value : [label];
        return (
          <TwoTapButton
            key={label}
            class={type === "submit" ? "choice primary" : "choice"}
            subject={options.join("\n")}
            disabled={disabled || isUnavailable || options.length === 0}
            confirmLabel={
              <>
                {text} <em>Tap again</em>
              </>
            }
            onConfirm={() => void followed.answer(options)}
          >
            {text} <em aria-hidden>Tap again</em>
          </TwoTapButton>
        );
      })}
    </div>
  );
}

/** Words that were typed for a dialog which has closed. */
function UnsentAnswer({ agent }: { agent: string }) {
  const words = draftOf(`answer:${agent}`);
  const prompt = draftOf(`prompt:${agent}`);
  function moveToPrompt(): void {
    prompt.value = [prompt.value, words.value].filter(Boolean).join("\n");
    words.value = "";
  }
  const action = (
    <button class="button" onClick={moveToPrompt}>
      Use as a prompt
    </button>
  );
  return (
    <Notice tone="accent" action={action}>
      Not sent: {words.value}
    </Notice>
  );
}

function moveAmongChoices(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const { key, target, currentTarget } = event;
  if (
    (key !== "ArrowDown" && key !== "ArrowUp") ||
    (target instanceof Element && target.matches("textarea, pre"))
  )
    return;
  event.preventDefault();
  const choices = [
    ...currentTarget.querySelectorAll<HTMLElement>(".choices :is(button, input, textarea):enabled"),
  ];
  const index = choices.findIndex((choice) => choice === target);
  choices.at(key === "ArrowDown" ? (index + 1) % choices.length : Math.max(index, 0) - 1)?.focus();
}
