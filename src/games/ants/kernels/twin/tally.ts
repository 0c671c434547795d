// A tally is 32 counters, one for each reply, sliced by bit: word k holds bit k of every counter.
// So one pass of word operations counts, or compares counts, in all the replies at once.

export const TALLY_WORDS: number = 5;

/** Adds 1 in some replies and takes 1 away in others. */
export function adjust(tallies: Int32Array, tally: number, raised: number, lowered: number): void {
  let carries = raised | lowered;
  for (let word = tally * TALLY_WORDS, end = word + TALLY_WORDS; carries !== 0 && word < end; word++) {
    const bits = tallies[word];
    tallies[word] = bits ^ carries;
    carries &= bits ^ lowered;
  }
}

/** The replies in which the first count is above the second. */
export function exceeds(firsts: Int32Array, first: number, seconds: Int32Array, second: number): number {
  let above = 0;
  for (let bit = 0; bit < TALLY_WORDS; bit++) {
    const ours = firsts[first * TALLY_WORDS + bit];
    const differences = ours ^ seconds[second * TALLY_WORDS + bit];
    above ^= (above ^ ours) & differences;
  }
  return above;
}
