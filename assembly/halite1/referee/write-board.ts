import { mapArea } from "../../grid/torus";
import { addressOf, loadVector, reserve } from "../../shared/memory";
import { owners, strengths } from "../board";
import { SPACE, text, ZERO } from "./buffers";

/** "0 " to "255 ", each packed into one word so that it is written with one store. */
const words: StaticArray<u32> = reserve<u32>(256);
const wordLengths: StaticArray<u8> = reserve<u8>(256);
for (let value = 0; value < 256; value++) {
  wordLengths[value] = <u8>writeNumber(0, value);
  if (ASC_FEATURE_SIMD) words[value] = load<u32>(addressOf<u8>(text, 0));
}

/** Writes the board's line to `text`, and returns its length. */
export function writeBoard(): i32 {
  const area = mapArea;
  let length = 0;
  for (let start = 0; start < area; ) {
    const end = endOfRun(start, area);
    length =
      end - start < 256 ? inline.always(writeByte(length, end - start)) : writeNumber(length, end - start);
    length = inline.always(writeByte(length, owners[start]));
    start = end;
  }
  for (let square = 0; square < area; square++) length = inline.always(writeByte(length, strengths[square]));
  text[length] = 0x0a;
  return length + 1;
}

function endOfRun(start: i32, area: i32): i32 {
  if (ASC_FEATURE_SIMD) {
    const owner = i8x16.splat(<i8>owners[start]);
    for (let first = start; first < area; first += 16) {
      const others = i8x16.bitmask(i8x16.ne(loadVector<u8>(owners, first), owner));
      if (others !== 0) return min(first + ctz(others), area);
    }
    return area;
  }
  let end = start + 1;
  while (end < area && owners[end] === owners[start]) end++;
  return end;
}

/** Like `writeNumber`, returns the place after the space that follows the number. */
function writeByte(at: i32, value: i32): i32 {
  if (ASC_FEATURE_SIMD) {
    store<u32>(inline.always(addressOf<u8>(text, at)), words[value]);
    return at + wordLengths[value];
  }
  return writeNumber(at, value);
}

function writeNumber(at: i32, value: i32): i32 {
  let end = at + 1;
  for (let left = value; left >= 10; left /= 10) end++;
  text[end] = SPACE;
  for (let place = end - 1, left = value; place >= at; place--, left /= 10)
    text[place] = ZERO + <u8>(left % 10);
  return end + 1;
}
