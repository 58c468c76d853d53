/** The keys for a Thread of one agent's changes: its turns, its whole work tree, and undo. */
import { aboutShown, agentSourceOf, hasUnnamedPaths } from "../../changes/words.ts";
import { scopesOf } from "../../content/scopes.ts";
import { type ReviewState, type ReviewStep, unselected, withNotice } from "../state.ts";
import { toEnd } from "./move.ts";

type AgentSource = NonNullable<ReturnType<typeof agentSourceOf>>;

function forAgent(action: (state: ReviewState, source: AgentSource) => ReviewStep) {
  return (state: ReviewState): ReviewStep => {
    const source = agentSourceOf(state.thread);
    if (source) return action(unselected(state), source);
    const text = "That key is for a review of one agent's changes. Open one with: cueloop diff --by AGENT";
    return { state: withNotice(state, text) };
  };
}

export const stepTurn = (direction: 1 | -1) =>
  forAgent((state) => ({ state, effect: { type: "step-turn", direction } }));

export function backToThread(state: ReviewState): ReviewStep {
  return { state: unselected(state), effect: { type: "show", scope: scopesOf(state.thread)[0] } };
}

export const toggleWholeTree = forAgent((state) =>
  state.content.scope.type === "tree"
    ? backToThread(state)
    : { state, effect: { type: "show", scope: { type: "tree" } } },
);

/** Without a turn on screen, the daemon takes the last one that changed something. */
export const undoTurn = forAgent((state, { agentId, turn: threadTurn }) => {
  const { scope } = state.content;
  const turn = scope.type === "turn" ? scope.turn.n : threadTurn;
  return { state, effect: { type: "write", request: { kind: "undo", agent: agentId, turn } } };
});

export const redoTurn = forAgent((state, { agentId }) => ({
  state,
  effect: { type: "write", request: { kind: "redo", agent: agentId } },
}));

export function toggleNotices(state: ReviewState): ReviewState {
  if (!aboutShown(state.thread, state.content)?.notices.some(hasUnnamedPaths))
    return withNotice(state, "No notice has more files to name.");
  return { ...toEnd(state, -1), top: { position: 0, row: 0 }, unfoldsNotices: !state.unfoldsNotices };
}
