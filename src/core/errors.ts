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

/** An error loses its class between processes and machines, so it travels as a value. */
export type Reply<T> = { readonly value: T } | { readonly errorName: string; readonly message: string };

export async function toReply<T>(work: () => Promise<T>): Promise<Reply<T>> {
  try {
    return { value: await work() };
  } catch (error) {
    const isExpected = isErrorOf(InputError, error) || isErrorOf(BackendMismatch, error);
    if (isExpected) return { errorName: error.name, message: error.message };
    return { errorName: "Error", message: String((error as Error | undefined)?.stack ?? error) };
  }
}

export function fromReply<T>(reply: Reply<T>): T {
  if ("value" in reply) return reply.value;
  throw Object.assign(new Error(reply.message), { name: reply.errorName });
}
