/** What a module touched outside its own code. Paths are absolute. */
export interface Footprint {
  /** Files and folders that it read, listed or looked for, whether or not they were there. */
  readonly read: readonly string[];
  readonly written: readonly string[];
  /** The names of the environment variables that it read. */
  readonly variables: readonly string[];
  /** False if it can reach files unseen, as through a child process or `createRequire`. */
  readonly isComplete: boolean;
}
