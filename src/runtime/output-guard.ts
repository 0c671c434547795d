/** Where a bot's own output goes. */
export type LogSink = (text: string) => void;

/**
 * Sends everything written to stdout and stderr, `console` and Node's warnings included, to `sink`
 * until the returned function is called. The Halite engines would read that text as orders.
 */
export function divertOutput(sink: LogSink): () => void {
  const { stdout, stderr } = process;
  const writeOut = stdout.write;
  const writeError = stderr.write;
  stdout.write = stderr.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    sink(typeof chunk === "string" ? chunk : new TextDecoder().decode(chunk));
    const done = rest.at(-1);
    if (typeof done === "function") done();
    return true;
  };
  return (): void => {
    stdout.write = writeOut;
    stderr.write = writeError;
  };
}
