import type { Annotation } from "@cueloop/schema";

/**
 * Returns a copy with the changes applied. It avoids a spread, because Node 20 gives each object that is spread and
 * then gains a key its own hidden class, which makes every later pass over a Thread's comments many times slower.
 */
export function amended<A extends object, C extends Partial<Annotation>>(annotation: A, changes: C): A & C {
  return Object.assign({}, annotation, changes);
}
