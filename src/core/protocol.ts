import type { Backend } from "./tools.js";

/** What a bot is told at one time, as data. Each game adds its own fields. */
export interface Message {
  /** A `setup` or `turn` message needs a reply; an `end` message does not. */
  readonly phase: "setup" | "turn" | "end";
}

/** One message in both of its forms. Each is made on demand, so a bot in process never pays for text. */
export interface Prompt<M extends Message = Message> {
  /** Equal to what the protocol's reader makes of `text()`. The bot may keep or change it. */
  message(): M;
  /** The exact bytes of the official engine, with the last line feed. */
  text(): string;
}

/** Takes a game's input line by line, without line ends, and gives a message when one is complete. */
export type MessageReader<M extends Message> = (line: string) => M | null;

export interface Protocol<M extends Message = Message> {
  /** Raised whenever the messages change their shape, since a packed bot keeps the SDK that it was packed with. */
  readonly messageVersion?: number;
  /** Every backend reads the same messages; `wasm` by default. */
  createReader(backend?: Backend): MessageReader<M>;
  /** Whether this line from a bot (without its line feed) is the last of its reply. */
  endsReply(line: string): boolean;
}
