/** The small parts that describe an entry, in its row and on its page. */
import { age, type InboxEntry } from "@cueloop/view-model/internal";
import { computed, signal } from "@preact/signals";
import {
  CircleCheck,
  CircleDashed,
  CircleQuestionMark,
  CircleX,
  FileDiff,
  FileText,
  Hand,
  LoaderCircle,
  type LucideIcon,
} from "lucide-preact";
import { useMemo } from "preact/hooks";

export const nowMs = signal(Date.now());
setInterval(() => document.hidden || (nowMs.value = Date.now()), 1000);

const ICONS_BY_MARK: Partial<Record<string, LucideIcon>> = {
  "✗": CircleX,
  "·": CircleDashed,
  "?": CircleQuestionMark,
};
const ICONS_BY_URGENCY: Partial<Record<InboxEntry["urgency"], LucideIcon>> = {
  blocked: Hand,
  running: LoaderCircle,
  gone: CircleDashed,
};

export function StateIcon({ entry: { item, kind, mark, urgency, tone } }: { entry: InboxEntry }) {
  const ofThread = kind === "diff" ? FileDiff : FileText;
  const Icon =
    item.type === "thread" ? ofThread : (ICONS_BY_MARK[mark] ?? ICONS_BY_URGENCY[urgency] ?? CircleCheck);
  return (
    <span class={`state-icon tone-${tone}`}>
      <Icon />
    </span>
  );
}

export function Age({ since }: { since: string }) {
  const text = useMemo(() => computed(() => age(since, nowMs.value)), [since]);
  return <time dateTime={since}>{text}</time>;
}

export function Words({ words }: { words: { text: string; tone: string }[] }) {
  if (words.length === 0) return null;
  return (
    <span class="words">
      {words.map(({ text, tone }) => (
        <span key={text} class={`tone-${tone}`}>
          {text}{" "}
        </span>
      ))}
    </span>
  );
}

export const nameOf = ({ title, name, tag }: InboxEntry): string => title ?? (tag ? `${name} ${tag}` : name);

export function placeOf({ name, kind, title, workspace, branch }: InboxEntry): string {
  return [workspace, branch, (title !== undefined || kind !== name) && kind].filter(Boolean).join(" · ");
}
