/** Lists the ways in which a Thread with several rounds can be read. */
import type { ThreadDiscussion } from "@cueloop/schema";
import type { Scope } from "./content.ts";

/** A review opens on the first of these scopes. */
export function scopesOf({ rounds }: ThreadDiscussion): [Scope, ...Scope[]] {
  const earlier = rounds.slice(0, -1).reverse();
  const judged = earlier.find(({ verdict }) => verdict);
  const past = earlier.map(({ revision, contentId }): Scope => ({
    type: "round",
    round: revision,
    contentId,
  }));
  if (!judged) return [{ type: "whole" }, ...past];
  return [{ type: "since", round: judged.revision, contentId: judged.contentId }, { type: "whole" }, ...past];
}
