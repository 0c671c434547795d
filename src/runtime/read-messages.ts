import { InputError } from "../core/errors.js";
import type { Message, Prompt, Protocol } from "../core/protocol.js";
import type { Backend } from "../core/tools.js";

/** Takes a bot's input in chunks of any size, with LF or CRLF, and yields the messages they complete. */
export function createChunkReader<M extends Message>(
  protocol: Protocol<M>,
  backend?: Backend,
): (chunk: string) => Iterable<M> {
  const splitter = new LineSplitter();
  const readLine = protocol.createReader(backend);
  return function* (chunk: string): Iterable<M> {
    for (const line of splitter.push(chunk)) {
      const message = readLine(line.endsWith("\r") ? line.slice(0, -1) : line);
      if (message !== null) yield message;
    }
  };
}

/** Makes one seat's prompts from their text. Each must be used once, in order, since a reader has state. */
export function createPrompter(protocol: Protocol, backend?: Backend): (input: string) => Prompt {
  const read = createChunkReader(protocol, backend);
  return (input: string): Prompt => ({
    text: (): string => input,
    message(): Message {
      const messages = [...read(input)];
      if (messages.length === 1) return messages[0];
      throw new InputError(`a turn's input holds ${messages.length} messages, not one`);
    },
  });
}

/** Turns one seat's prompts, in order, into a bot's messages: as they are if it knows their shape, and else from their text. */
export function createTranslator(
  game: Protocol,
  bot: Protocol,
  backend?: Backend,
): (prompt: Prompt) => Message {
  if (game.messageVersion === bot.messageVersion) return (prompt: Prompt): Message => prompt.message();
  const promptFor = createPrompter(bot, backend);
  return (prompt: Prompt): Message => promptFor(prompt.text()).message();
}

/** Joins chunks of text into lines, split on line feeds only, in time linear in the input. */
export class LineSplitter {
  /** The text after the last line feed. */
  unfinished: string = "";

  push(chunk: string): string[] {
    const lines = chunk.split("\n");
    lines[0] = this.unfinished + lines[0];
    this.unfinished = lines.pop() as string;
    return lines;
  }
}
