import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { placesOf } from "../../src/arena/statistics/placings.js";
import { byMargin } from "../../src/arena/statistics/scoring.js";
import { sprt } from "../../src/arena/statistics/sprt.js";
import { Spsa } from "../../src/arena/statistics/spsa.js";
import { eloOf, estimate, scoreOf } from "../../src/arena/statistics/tally.js";
import { Random } from "../../src/core/random.js";

/** Counts of evenly spaced scores, from 0 to 1. */
const tallyOf = (counts: number[]) =>
  new Map(counts.map((count, index) => [index / (counts.length - 1), count]));

/** One seed from both seats. On a share of the maps the first seat wins whoever sits there. */
function playSeed(random: Random, score: number, lopsided: number, counts: number[]) {
  const fairScore = (score - lopsided / 2) / (1 - lopsided);
  counts[random.chance(lopsided) ? 1 : Number(random.chance(fairScore)) + Number(random.chance(fairScore))]++;
}

// The expected values are those of fastchess's elo_test.cpp and sprt_test.cpp, which allow 1%.
describe("against published values", () => {
  it.each([
    [[96, 111, 136], 40.7, 30.43],
    [[34, 54, 63, 64, 75], 55.58, 27.65],
    [[332, 433, 498, 333, 334], -8.64, 10.33],
    [[7895, 8757, 5685, 568, 9999], -21.04, 2.95],
  ])("%j is %d Elo, give or take %d", (counts, elo, margin) => {
    const { score, low, high } = estimate(tallyOf(counts));
    expect(eloOf(score)).toBeCloseTo(elo, 1);
    expect(Math.abs((eloOf(high) - eloOf(low)) / 2 / margin - 1)).toBeLessThan(0.01);
  });

  it.each([
    [[21184, 40708, 21404], 0.5, 2.5, -1.57, null],
    [[57030, 106593, 57433], 0, 2, -2.59, null],
    [[223, 9863, 21279, 10037, 246], 0.5, 2.5, -3.07, "H0"],
    [[871, 26175, 55983, 26678, 821], 0, 2, -4.98, "H0"],
  ])("%j between %d and %d Elo has LLR %d", (counts, elo0, elo1, llr, accepted) => {
    const state = sprt(tallyOf(counts), { elo0, elo1, alpha: 0.05, beta: 0.05 });
    expect(Math.abs(state.llr / llr - 1)).toBeLessThan(0.01);
    expect(state).toMatchObject({
      accepted,
      lowerBound: expect.closeTo(-2.94),
      upperBound: expect.closeTo(2.94),
    });
  });
});

describe("the interval", () => {
  it("stays wide after a few identical results", () => {
    expect(estimate(tallyOf([0, 0, 5]))).toEqual({ score: 1, low: expect.closeTo(0.681, 3), high: 1 });
    expect(estimate(tallyOf([0, 5, 0]))).toEqual({
      score: 0.5,
      low: expect.closeTo(0.3405, 3),
      high: expect.closeTo(0.6595, 3),
    });
  });

  it.each([
    [0.5, 0, 100],
    [0.55, 0.6, 100],
    [0.8, 0.2, 50],
  ])("covers a score of %d, with %d of maps lopsided, in 95% of runs", (score, lopsided, seeds) => {
    const random = new Random(1);
    const known = new Map<string, boolean>();
    let covered = 0;
    for (let run = 0; run < 3000; run++) {
      const counts = [0, 0, 0];
      for (let seed = 0; seed < seeds; seed++) playSeed(random, score, lopsided, counts);
      if (!known.has(String(counts))) {
        const { low, high } = estimate(tallyOf(counts));
        known.set(String(counts), low <= score && score <= high);
      }
      if (known.get(String(counts))) covered++;
    }
    expect(Math.abs(covered / 3000 - 0.95)).toBeLessThan(0.015);
  });
});

it.each([
  [0, "H1", 0.05],
  [50, "H0", 0.1],
])("at a true gain of %d Elo the SPRT accepts %s in about %d of runs", (elo, wrong, rate) => {
  const random = new Random(2);
  const hypotheses = { elo0: 0, elo1: 50, alpha: 0.05, beta: 0.1 };
  const known = new Map<string, string | null>();
  let errors = 0;
  for (let run = 0; run < 2000; run++) {
    const counts = [0, 0, 0];
    do {
      playSeed(random, scoreOf(elo), 0.3, counts);
      if (!known.has(String(counts))) known.set(String(counts), sprt(tallyOf(counts), hypotheses).accepted);
    } while (known.get(String(counts)) === null);
    if (known.get(String(counts)) === wrong) errors++;
  }
  expect(errors / 2000).toBeGreaterThan(0.7 * rate);
  expect(errors / 2000).toBeLessThan(1.2 * rate);
});

it("shares places between ties, and puts an ejected leader last", () => {
  const seats = [1, 2, 2, 4].map((rank) => ({ rank, ejected: rank === 1 ? "crashed" : null }));
  expect(placesOf(seats)).toEqual([4, 1.5, 1.5, 3]);
});

it.each([1, 16])("SPSA finds a noisy optimum with %d steps under way at once", (window) => {
  const parameters = [
    { value: 90, min: 0, max: 100 },
    { value: -0.009, min: -0.01, max: 0.01 },
    { value: 0, min: 0, max: 4, integer: true },
  ];
  const strength = ([wide, narrow, whole]: number[]) =>
    -600 * (((wide - 30) / 100) ** 2 + ((narrow - 0.002) / 0.02) ** 2 + ((whole - 3) / 4) ** 2);
  const random = new Random(3);
  const spsa = new Spsa({ parameters, steps: 2000, window, nudge: 0.1, seed: 4 });
  expect(spsa.probes(window)).toBeNull();
  for (let step = 0; step < 2000; step++) {
    const [plus, minus] = spsa.probes(step);
    const chance = scoreOf(strength(plus) - strength(minus));
    expect([0, 1, 2, 3, 4]).toContain(plus[2]);
    spsa.advance((Number(random.chance(chance)) + Number(random.chance(chance))) / 2);
  }
  expect(strength(parameters.map(({ value }) => value))).toBeLessThan(-700);
  expect(strength(spsa.values())).toBeGreaterThan(-15);
});

it("SPSA measures what each parameter's higher probe scores against its lower", () => {
  const parameters = Array.from({ length: 3 }, () => ({ value: 0.5, min: 0, max: 1 }));
  const random = new Random(3);
  const spsa = new Spsa({ parameters, steps: 2000, window: 1, nudge: 0.1, seed: 4 });
  for (let step = 0; step < 2000; step++) {
    const [plus, minus] = spsa.probes(step);
    const chance = 0.5 + 0.1 * Math.sign(plus[0] - minus[0]) - 0.2 * Math.sign(plus[1] - minus[1]);
    spsa.advance(Number(random.chance(chance)));
  }
  for (const [index, truth] of [0.6, 0.3, 0.5].entries()) {
    const { low, high } = spsa.effects()[index];
    expect([low < truth, truth < high, high - low < 0.05]).toEqual([true, true, true]);
  }
});

describe("scoring by the margin", () => {
  const seat = (rank, units, ejected = null) => ({ rank, units, ejected });

  it.each([
    ["a win by a tenth", [seat(1, 110), seat(2, 100)], 0.759],
    ["a draw with twice the units", [seat(1, 20), seat(1, 10)], 0.823],
    ["a coin toss", [seat(2, 3), seat(1, 3)], 0.333],
    ["outliving the other", [seat(3, 0), seat(4, 0)], 1],
    ["an ejection while ahead", [seat(1, 50, "crashed"), seat(2, 1)], 0],
  ])("weighs %s", (_, seats, points) => expect(byMargin(seats, 0, 1)).toBeCloseTo(points, 3));

  it("shares out one point, whatever the scores' signs", () => {
    const scored = fc.record({
      rank: fc.integer({ min: 1, max: 2 }),
      score: fc.integer(),
      ejected: fc.constant(null),
    });
    const property = fc.property(scored, scored, (...seats) => {
      const points = byMargin(seats, 0, 1);
      expect([points >= 0, points <= 1]).toEqual([true, true]);
      expect(points + byMargin(seats, 1, 0)).toBeCloseTo(1, 9);
    });
    fc.assert(property, { seed: 1 });
  });
});
