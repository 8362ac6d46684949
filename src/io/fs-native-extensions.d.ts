// The package is pinned to 1.5.1, which has no types: 1.6.0 crashes Node 20 as it loads.
declare module "fs-native-extensions" {
  /** Locks a whole file against every other descriptor, until this one is closed. Gives false if another has it. */
  export function tryLock(descriptor: number): boolean;
}
