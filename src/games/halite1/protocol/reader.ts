import type { MessageReader, Protocol } from "../../../core/protocol.js";
import type { Frame } from "../board.js";
import type { Halite1Message } from "./message.js";
import { NumberReader } from "./number-line.js";

export const protocol: Protocol<Halite1Message> = { createReader, endsReply: (): boolean => true };

type Reading = Generator<Halite1Message | null, never, string>;

function createReader(): MessageReader<Halite1Message> {
  const reading = readGame();
  reading.next();
  return (line: string): Halite1Message | null => (line.trim() === "" ? null : reading.next(line).value);
}

/** Each `yield` hands over the message that the last line completed, if any, and takes the next line. */
function* readGame(): Reading {
  const reader = new NumberReader();
  const numbersIn = (line: string, subject: string, count?: number): Uint32Array => {
    const numbers = reader.read(line);
    if (numbers !== null && numbers.length === (count ?? numbers.length)) return numbers;
    throw new Error(`expected ${subject}, not ${JSON.stringify(line.slice(0, 40))}`);
  };
  const [playerId] = numbersIn(yield null, "a player id", 1);
  const [width, height] = numbersIn(yield null, "a width and a height", 2);
  const area = width * height;
  const productions = new Uint8Array(numbersIn(yield null, `${area} productions`, area));
  const frameIn = (line: string): Frame => decodeFrame(numbersIn(line, "a board"), area);

  const start = frameIn(yield null);
  let line = yield { phase: "setup", playerId, width, height, productions, ...start };
  while (true) line = yield { phase: "turn", ...frameIn(line) };
}

function decodeFrame(numbers: Uint32Array, area: number): Frame {
  const owners = new Uint8Array(area);
  let square = 0;
  let next = 0;
  for (; square < area && next < numbers.length; next += 2) {
    const end = square + numbers[next];
    if (end > area) throw new Error(`a board's owners cover more than its ${area} squares`);
    for (const owner = numbers[next + 1]; square < end; square++) owners[square] = owner;
  }
  const strengths = new Uint8Array(numbers.subarray(next));
  if (strengths.length !== area) throw new Error(`a board has ${strengths.length} strengths, not ${area}`);
  return { owners, strengths };
}
