/** Chooses what is shown: the changes since a round, the whole change, an earlier round, or one of an agent's turns. */
import { printableLine } from "@cueloop/schema";
import type { AgentTurn } from "@cueloop/schema/internal";
import {
  agentSourceOf,
  describeOwnPrompt,
  type Scope,
  scopesOf,
  sideScopeLabel,
} from "@cueloop/view-model/internal";
import { SNAPSHOT_CALL_MS, unselected } from "@cueloop/view-model/internal/screen";
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { daemon } from "../connection/index.ts";
import { address, navigate } from "../router.ts";
import { useReview } from "./review.ts";

const MAX_PROMPT_CHARS = 48;

/** Names a scope in the page's address, as in `?show=turn-2`. */
const nameOf = (scope: Scope) =>
  scope.type === "turn"
    ? `turn-${scope.turn.n}`
    : "round" in scope
      ? `${scope.type}-${scope.round}`
      : scope.type;

function labelOf(scope: Scope, isDiff: boolean): string {
  switch (scope.type) {
    case "whole":
      return isDiff ? "All changes" : "The whole text";
    case "since":
      return `Since round ${scope.round}`;
    case "round":
      return `Round ${scope.round}, as it was`;
    case "tree":
      return "The whole work tree";
    case "turn": {
      const prompt = printableLine(
        (describeOwnPrompt(scope.turn.prompt) ?? scope.turn.prompt)
          .replace(/\s+/g, " ")
          .slice(0, MAX_PROMPT_CHARS),
      );
      return [sideScopeLabel(scope).replace("turn", "Turn"), prompt].filter(Boolean).join(": ");
    }
  }
}

export function ScopePicker() {
  const review = useReview();
  const { thread, content } = review.state;
  const agent = agentSourceOf(thread)?.agentId;
  const turns = useSignal<AgentTurn[] | undefined>(agent ? undefined : []);
  useEffect(() => {
    if (!agent) return;
    daemon.call("agent.turns", { agent }, { timeoutMs: SNAPSHOT_CALL_MS }).then(
      (result) => (turns.value = result.turns),
      // The turns of an agent that has gone may have been removed. The Thread's own diff can still be read.
      () => (turns.value = []),
    );
  }, [agent, thread.contentId]);

  const turnCount = turns.value?.at(-1)?.n ?? 0;
  const scopes: Scope[] = [
    ...scopesOf(thread),
    ...(turns.value ?? []).map((turn): Scope => ({ type: "turn", turn, turnCount })),
    ...(agent ? [{ type: "tree" } as const] : []),
  ];
  const shown = nameOf(content.scope);
  if (!scopes.some((scope) => nameOf(scope) === shown)) scopes.push(content.scope);
  function show(name: string | null) {
    const scope = scopes.find((each) => nameOf(each) === name);
    if (scope && name !== shown)
      review.act((state) => ({ state: unselected(state), effect: { type: "show", scope } }));
  }

  // The address is read once, when the turns are known. From then on it follows the page.
  const hasReadAddress = useRef(false);
  useEffect(() => {
    if (!turns.value) return;
    const { pathname, searchParams } = address.peek();
    if (!hasReadAddress.current) show(searchParams.get("show"));
    else
      navigate(shown === nameOf(scopesOf(thread)[0]) ? pathname : `${pathname}?show=${shown}`, {
        replace: true,
      });
    hasReadAddress.current = true;
  }, [turns.value === undefined, shown]);

  if (scopes.length === 1) return null;
  return (
    <select
      class="field scope-picker"
      aria-label="Show"
      value={shown}
      onChange={({ currentTarget }) => {
        show(currentTarget.value);
        currentTarget.blur();
      }}
    >
      {scopes.map((scope) => (
        <option key={nameOf(scope)} value={nameOf(scope)}>
          {labelOf(scope, content.isDiff)}
        </option>
      ))}
    </select>
  );
}
