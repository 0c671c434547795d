import type { Message, Protocol } from "../core/protocol.js";
import { LineSplitter } from "./line-splitter.js";

/** Takes a bot's input in chunks of any size, with LF or CRLF, and yields the messages they complete. */
export function createChunkReader<M extends Message>(protocol: Protocol<M>): (chunk: string) => Iterable<M> {
  const splitter = new LineSplitter();
  const readLine = protocol.createReader();
  return function* (chunk: string): Iterable<M> {
    for (const line of splitter.push(chunk)) {
      const message = readLine(line.endsWith("\r") ? line.slice(0, -1) : line);
      if (message !== null) yield message;
    }
  };
}
