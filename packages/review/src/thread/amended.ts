import type { Annotation } from "@cueloop/schema";

/**
 * A copy with changes. It is no spread, since Node 20 gives each object that is spread and then gains a key a hidden
 * class of its own, which makes every later pass over a Thread's comments many times slower.
 */
export function amended<A extends object, C extends Partial<Annotation>>(annotation: A, changes: C): A & C {
  return Object.assign({}, annotation, changes);
}
