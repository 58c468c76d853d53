/** Returns a function that calls `make` the first time, and gives the same result after that. */
export function once<T extends object>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}
