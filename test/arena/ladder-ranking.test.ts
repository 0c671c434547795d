import fc from "fast-check";
import { expect, it } from "vitest";
import { defaultPlan, LadderStage } from "../../src/arena/ladder/ladder-stage.js";
import { Standings } from "../../src/arena/ladder/standings.js";
import { inWholeRounds } from "../../src/arena/rounds.js";
import { Random } from "../../src/core/random.js";

const game = (seed: number, lineup: readonly number[], ranks: number[], absent = -1) => ({
  seed,
  lineup,
  seats: ranks.map((rank, seat) => {
    const started = lineup[seat] !== absent;
    return { rank, ejected: started ? null : "exited", warning: null, turns: +started, meanMs: 0, maxMs: 0 };
  }),
});

function rowsOf(bots: number, games: ReturnType<typeof game>[]) {
  const standings = new Standings(games[0].lineup.length);
  for (let bot = 0; bot < bots; bot++) standings.addBot(String(bot));
  for (const one of games) standings.add(one);
  return standings.rows(new Set());
}

let nextSeed = 1;
const wins = (count: number, winner: number, loser: number, absent = -1) =>
  Array.from({ length: count }, () => game(nextSeed++, [winner, loser], [1, 2], absent));
const figures = (rows) =>
  Object.fromEntries(rows.map(({ name, rating, sigma }) => [name, { rating, sigma }]));

/** Noise of this shape makes any two bots finish in the order that their Elo difference predicts. */
function ranksOf(elos: number[], random: Random) {
  const forms = elos.map((elo) => (elo * Math.LN10) / 400 - Math.log(-Math.log(random.next())));
  return forms.map((own) => forms.filter((other) => other >= own).length);
}

/** A ladder of made-up bots, whose calls are scheduled and rated as real ones are. */
function simulation(seats: number, seed: number) {
  const random = new Random(seed);
  const ladder = { seats, bots: [], standings: new Standings(seats), notify() {} };
  const elos: number[] = [];
  let stages = 0;
  return (newElos: number[], games?: number) => {
    for (const elo of newElos) {
      ladder.bots.push({ name: String(elos.push(elo) - 1) });
      ladder.standings.addBot(String(elos.length - 1));
    }
    const pool = [...elos.keys()];
    const size = games === undefined ? defaultPlan(ladder, pool) : { games: inWholeRounds(games, seats) };
    const stage = new LadderStage(ladder, stages++, { kind: "stage", seed, pool, ...size });
    let played = 0;
    for (; played < stage.games && !stage.isDecided; played++) {
      const { seed, lineup } = stage.fixture(played);
      stage.absorb(
        game(
          seed,
          lineup,
          ranksOf(
            lineup.map((bot) => elos[bot]),
            random,
          ),
        ),
      );
    }
    return { played, rows: ladder.standings.rows(new Set()) };
  };
}

/** How a newcomer fares in 100 ladders of equal bots. */
function survey(seats: number, bots: number, age: number, gain: number, games?: number) {
  const tally = { first: 0, last: 0, beaten: 0, rating: 0, games: 0 };
  for (let seed = 1; seed <= 100; seed++) {
    const call = simulation(seats, seed);
    call(Array(bots).fill(0), age);
    const { played, rows } = call([gain], games);
    const place = rows.findIndex(({ name }) => name === String(bots));
    tally.first += +(place === 0);
    tally.last += +(place === bots);
    tally.beaten += (bots - place) / bots;
    tally.rating +=
      (rows[place].rating - (rows.reduce((sum, row) => sum + row.rating, 0) - rows[place].rating) / bots) /
      100;
    tally.games += played / 100;
  }
  if (process.env.SURVEY) console.log(JSON.stringify({ seats, bots, age, gain, limit: games, ...tally }));
  return tally;
}

// SURVEY=1 prints the whole table of docs/ladder.md.
const pools = process.env.SURVEY
  ? [...[3, 8, 20].flatMap((bots) => [200, 1000, 4000].map((age) => [2, bots, age])), [4, 8, 1000]]
  : [[2, 5, 400]];

it.each(pools)(
  "ranks a newcomer by its strength (%i seats, %i old bots, %i old games)",
  (seats, bots, age) => {
    if (process.env.SURVEY) survey(seats, bots, age, 50, 200);
    const [stronger, equal] = [50, 0].map((gain) => survey(seats, bots, age, gain));
    expect(stronger.first).toBeGreaterThanOrEqual(85);
    expect(Math.abs(equal.beaten - 50)).toBeLessThan(10);
    expect(Math.abs(equal.rating)).toBeLessThan(8);
  },
);

it("plays 200 games by default, unless a newcomer may be first", () => {
  const call = simulation(2, 1);
  expect([[0, 0, 0], [], [-400], [600]].map((elos) => call(elos).played)).toEqual([200, 200, 200, 200]);
  expect(call([600], 40).played).toBe(40);
  expect(call([600]).played).toBeGreaterThan(200);
});

it("gives the Elo difference of a score, and the binomial error", () => {
  const [best, worst] = rowsOf(2, [...wins(3000, 0, 1), ...wins(1000, 1, 0)]);
  expect(best.rating - worst.rating).toBeCloseTo(400 * Math.log10(3), 0);
  expect(2 * best.sigma).toBeCloseTo(400 / Math.LN10 / Math.sqrt(4000 * 0.75 * 0.25), 1);
});

it.each([2, 4])("has intervals that hold the truth 95 times in 100, with %i seats", (seats) => {
  let held = 0;
  for (let seed = 1; seed <= 100; seed++) {
    const { rows } = simulation(seats, seed)([0, 0, 0, 0, 0], 200);
    held += rows.filter(({ ratingInterval: [low, high] }) => low < 0 && high > 0).length;
  }
  expect(held / 500).toBeGreaterThan(0.92);
  expect(held / 500).toBeLessThan(0.98);
});

it("learns no more from a round whose games repeat each other than from one game", () => {
  const single = [...wins(60, 0, 1), ...wins(40, 1, 0)];
  const mirrored = single.map(({ seed, lineup }) => game(seed, lineup.toReversed(), [2, 1]));
  expect(rowsOf(2, [...single, ...mirrored])[0].sigma).toBeCloseTo(rowsOf(2, single)[0].sigma, 1);
});

it("gives the same figures in any order of the games", () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 5 }), fc.nat(), (seats, seed) => {
      const random = new Random(seed);
      const games = [1, 2, 3, 4, 5, 6].flatMap((round) => {
        const lineup = random.shuffle([0, 1, 2, 3, 4, 5]).slice(0, seats);
        return lineup.map(() =>
          game(
            round,
            lineup,
            lineup.map(() => 1 + random.integer(seats)),
          ),
        );
      });
      expect(figures(rowsOf(6, random.shuffle([...games])))).toEqual(figures(rowsOf(6, games)));
    }),
    { seed: 1, numRuns: 30 },
  );
});

it("keeps a chain of clean sweeps finite and in order", () => {
  const rows = rowsOf(
    12,
    [...Array(11).keys()].flatMap((bot) => wins(1000, bot + 1, bot)),
  );
  expect(rows.map(({ name }) => Number(name))).toEqual([...Array(12).keys()].reverse());
  expect(rows.flatMap((row) => row.ratingInterval).every(Number.isFinite)).toBe(true);
});

it("is unsure of an unbeaten bot, but no less sure of the others", () => {
  const rest = [...wins(500, 0, 1), ...wins(500, 1, 0)];
  const [unbeaten, other] = rowsOf(3, [...rest, ...wins(20, 2, 0)]);
  expect(unbeaten).toMatchObject({ name: "2", sigma: expect.toSatisfy((sigma) => sigma > 150) });
  expect(other.sigma).toBeLessThan(1.1 * rowsOf(2, rest)[0].sigma);
});

it("claims no order between groups that never met, nor for a bot without games", () => {
  const rows = rowsOf(5, [...wins(600, 0, 1), ...wins(400, 1, 0), ...wins(900, 2, 3), ...wins(100, 3, 2)]);
  expect(rows.map(({ name }) => name).join("")).toBe("20413");
  for (const { ratingInterval } of rows) expect(ratingInterval[0] * ratingInterval[1]).toBeLessThan(0);
});

it("lets nobody profit from a bot that never started", () => {
  const real = [...wins(12, 0, 1), ...wins(8, 1, 0)];
  const rows = rowsOf(3, [...real, ...wins(200, 1, 2, 2)]);
  expect(figures(rows.slice(0, 2))).toEqual(figures(rowsOf(2, real)));
  expect(rows[2]).toMatchObject({ name: "2", neverStarted: true, games: 200 });
});
