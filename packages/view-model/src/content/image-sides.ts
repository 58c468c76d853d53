/** Works out which versions of a changed image are shown side by side. */
import type { Params } from "@cueloop/protocol";
import type { PatchFile } from "@cueloop/review";
import { isImagePath } from "@cueloop/review/internal";
import type { Side } from "@cueloop/schema";
import type { ReviewFile, Scope } from "./content.ts";

export interface ImageSide {
  label: string;
  tone: "added" | "removed" | "faint";
  request: Omit<Params<"session.image">, "id">;
  /** Changes when the image does. */
  version: string;
}

const isShown = ({ path, submodule, oldMode, newMode }: PatchFile) =>
  isImagePath(path) && !submodule && oldMode !== "120000" && newMode !== "120000";

/** Returns no sides for a file that is not an image. */
export function imageSides(file: ReviewFile, scope: Scope): ImageSide[] {
  if (!isImagePath(file.path)) return [];
  const sideOf = (patch: PatchFile | undefined, side: Side, label: string, more = {}): ImageSide[] =>
    patch && isShown(patch) && patch.status !== (side === "old" ? "added" : "deleted")
      ? [
          {
            label,
            tone: side === "old" ? "removed" : "added",
            request: { path: patch.path, side, ...more },
            version: patch.text,
          },
        ]
      : [];
  const now = file.patch?.();
  if (scope.type === "since" && file.earlierPatch && !file.unchanged) {
    const earlier = sideOf(file.earlierPatch(), "new", `Round ${scope.round}`, { revision: scope.round });
    const sides = [
      ...earlier.map((side) => ({ ...side, tone: "removed" as const })),
      ...sideOf(now, "new", "Now"),
    ];
    if (sides.length > 0) return sides;
  }
  const where = {
    revision: scope.type === "round" ? scope.round : undefined,
    scope: scope.type === "turn" ? scope.turn.n : scope.type === "tree" ? "tree" : undefined,
  };
  // Git gives no ids for a file that has only moved or changed its mode.
  if (
    now &&
    !now.binary &&
    !now.omitted &&
    now.hunks.length === 0 &&
    now.status !== "added" &&
    now.status !== "deleted"
  )
    return sideOf(now, "new", "Unchanged", where).map((side) => ({ ...side, tone: "faint" }));
  return [
    ...sideOf(now, "old", now?.status === "deleted" ? "Deleted" : "Before", where),
    ...sideOf(now, "new", now?.status === "added" ? "Added" : "After", where),
  ];
}
