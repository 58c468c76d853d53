// Pinned to 1.5.1, which ships no types, because 1.6.0 crashes Node 20 as it loads.
declare module "fs-native-extensions" {
  /** False if another open file holds the lock. */
  export function tryLock(descriptor: number): boolean;
}
