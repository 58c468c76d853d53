import { printableLine } from "@cueloop/schema";
import type { ChangesAbout } from "@cueloop/schema/internal";
import { describeAbout } from "@cueloop/view-model/internal";
import { warn } from "../io/output.ts";

/** Prints on stderr what the review screen says above an agent's changes, or above a jj change. */
export function printNotices(about: ChangesAbout): void {
  for (const sentence of describeAbout(about)) warn(printableLine(sentence));
}
