/** The user's file, flag or value is at fault. Commands print the message alone and exit with 2. */
export class InputError extends Error {
  override readonly name: string = "InputError";
}

/** The two backends gave different answers under `verify`. Commands exit with 1. */
export class BackendMismatch extends Error {
  override readonly name: string = "BackendMismatch";
}

/** Goes by name, because a packed bot or a worker thread brings its own copy of the class. */
export function isErrorOf(kind: typeof InputError | typeof BackendMismatch, error: unknown): error is Error {
  return (error as Error | undefined)?.name === new kind().name;
}

export function messageOf(error: unknown): string {
  return String((error as Error | undefined)?.message ?? error);
}
