/** Comments that are made often. Each is picked from a list, or named as `/name` inside another comment. */

export interface CannedComment {
  name: string;
  body: string;
}

const BUILT_IN = {
  explain: "Explain why this is needed. Change nothing yet.",
  simplify: "Find a simpler way to do this.",
  test: "Add a test that fails without this.",
  scope: "This is outside the task. Leave it out.",
  reuse: "Look for code in the project that already does this, and use it.",
  errors: "Handle the ways in which this can fail.",
  name: "Choose a name that says what this is.",
};

/** `actions` are the `[[actions]]` of the settings. They replace the built-in comments. */
export function cannedComments(
  actions: readonly { prompt: string; name?: string; metadata?: string }[] | undefined,
): CannedComment[] {
  if (!actions?.length) return Object.entries(BUILT_IN).map(([name, body]) => ({ name, body }));
  return actions.map(({ prompt, name, metadata }, index) => ({
    name:
      name ??
      prompt
        .normalize()
        .toLowerCase()
        .match(/[\p{L}\p{M}\p{N}_]+/gu)
        ?.slice(0, 3)
        .join("-") ??
      String(index + 1),
    body: metadata ? `${prompt}\n\n${metadata}` : prompt,
  }));
}

/** Returns the `actionBodies` of a verdict, with which the daemon expands each `/name`. */
export const cannedBodies = (canned: CannedComment[]): Record<string, string> =>
  Object.fromEntries(canned.map(({ name, body }) => [name, body]));
