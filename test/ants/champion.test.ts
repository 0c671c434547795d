import { createHash } from "node:crypto";
import { createTurn, defineBot } from "halyard/ants";
import { describe, expect, it } from "vitest";
import { RISKS } from "../../bots/ants/champion/combat/features.js";
import { Recklessness } from "../../bots/ants/champion/combat/recklessness.js";
import { foodGainOf } from "../../bots/ants/champion/combat/trades.js";
import { worthsOf } from "../../bots/ants/champion/combat/worth.js";
import champion from "../../bots/ants/champion/index.js";
import { assignJobs } from "../../bots/ants/champion/jobs/assign.js";
import { Jams } from "../../bots/ants/champion/jobs/jams.js";
import { MapModel } from "../../bots/ants/champion/map/map-model.js";
import { assess } from "../../bots/ants/champion/situation.js";
import forager from "../../bots/ants/forager/index.js";
import { game } from "../../src/games/ants/game.js";
import { runMatch } from "../../src/match/run-match.js";
import { ModuleSeat } from "../../src/match/seats/module-seat.js";
import { meterSearch } from "../support/clock.js";
import { ordersOf } from "./session.js";

function play(rows: string[], options = {}) {
  const turn = createTurn(rows, { ...champion, backend: "verify", ...options });
  champion.play(turn, champion.setup(turn));
  return turn;
}

/** One row of land between rows of water, so that only east and west are open. */
const corridor = (row: string) => ordersOf(play([row, ...Array(7).fill("%".repeat(row.length))]));
/** The rows in a corner of open ground. */
const field = (...rows: string[]) => [...rows, ...Array(12).fill("")].map((row) => row.padEnd(20, "."));

function survey(rows: string[], recklessness = new Recklessness()) {
  const turn = createTurn(rows, champion);
  const { map, sightings } = champion.setup(turn);
  map.update(turn);
  sightings.update(turn);
  return { situation: assess(turn, map, sightings, recklessness), foe: turn.enemyAnts[0] };
}

describe("jobs", () => {
  it.each([
    ["sends one ant to each food", "%*.....a..*.a%", "ww"],
    ["waits beside its food", "%.a*%", "-"],
    ["crosses its hill for food", "%*0a.%", "w"],
    ["steps off its hill", "%A....%", "e"],
    ["lets one ant take a cluster of food, and marches with the other", "%*.*.a.a..................1%", "we"],
    ["races an enemy for food before it takes the nearer food that is safe", "%*..a....*.....b%", "e"],
    ["leaves food that the enemy would reach first", "%*..a......*..b%", "w"],
    ["razes a hill before it eats", "%*.a1%", "e"],
    ["explores what it has never seen", `%...a${".".repeat(60)}%`, "e"],
    ["leaves its food to guard its hill", "%*..a..0......b%", "e"],
    ["gives its life for its hill", "%0a..b%", "e"],
  ])("%s", (_title, row, expected) => {
    expect(corridor(row)).toBe(expected);
  });

  it("goes for the food that is nearest on foot", () => {
    const turn = play(["%%%%%%%%", "%*%a..*%", "%.%.%%%%", "%...%%%%", "%%%%%%%%"]);
    expect(ordersOf(turn)).toBe("e");
  });

  it("marches the long way round once its ants have been stuck on the short one", () => {
    const rows = ["%%%%%%%%%%%", "%.a......1%", "%.%%%%%%%.%", "%.........%"];
    const { situation } = survey(rows);
    const { turn } = situation;
    const jams = new Jams(turn);
    const stuck = [5, 6, 7].map((x) => turn.place({ x, y: 1 }));
    const bestStep = () => {
      const [{ gains }] = assignJobs(situation, new WeakMap(), jams);
      return "-nesw"[gains.indexOf(Math.max(...gains))];
    };
    expect(bestStep()).toBe("e");
    for (let wait = 0; wait < 20; wait++) jams.update(turn, stuck);
    expect(bestStep()).toBe("w");
  });
});

describe("three or more players", () => {
  const jobsIn = (rows: string[], recklessness?) => {
    const { situation } = survey(rows, recklessness);
    return assignJobs(situation, new WeakMap(), new Jams(situation.turn));
  };

  it("sends a squad to the hill of a reckless rival, past a nearer one", () => {
    const rows = ["0aaaaaaaaaaaa........1b..............2c", ...Array(7).fill("")].map((row) =>
      row.padEnd(90, "."),
    );
    const hunted = (recklessness) =>
      jobsIn(rows, recklessness)
        .filter(({ job }) => job === "hunt")
        .map(({ goal }) => goal);
    expect(hunted({ of: (owner) => (owner === 2 ? 2 : 1) })).toEqual(Array(5).fill(rows[0].indexOf("2")));
    expect(hunted({ of: () => 1 })).toEqual([]);
  });

  it.each([
    ["0", "food"],
    [".", "march"],
  ])("gathers only while it has a hill: %s", (hill, job) => {
    const rows = field(`${hill}*.a`, "", "", "", "", "", "", "..........1b.....c");
    expect(jobsIn(rows).map((assignment) => assignment.job)).toEqual([job]);
  });

  it("trades with a lone guard only if that leaves the hill to its other ants", () => {
    const worthAgainst = (ants: string) => {
      const { situation, foe } = survey(
        field("0", "", "", "", "", "", `${ants}...b1`, "", "", "", "", "", "", "", "", ".................c"),
      );
      return worthsOf(situation, [foe], new Recklessness())[0];
    };
    expect(worthAgainst("..a")).toBeLessThan(1);
    expect(worthAgainst("aaa")).toBeGreaterThan(1);
  });
});

describe("fights", () => {
  it("tells a rival that comes on regardless from one that is bold, and from one that gives way", () => {
    const recklessness = new Recklessness();
    for (let round = 0; round < 20; round++) {
      for (const risk of ["trade", "loss"]) {
        const moves = [{ risk: RISKS.indexOf("safe") }, { risk: RISKS.indexOf(risk) }];
        recklessness.observe(1, moves, [0, 1]);
        recklessness.observe(2, moves, risk === "trade" ? [0, 1] : [1, 0]);
        recklessness.observe(3, moves, [1, 0]);
      }
    }
    const isReckless = (owner) => recklessness.of(owner) > champion.parameters.recklessFrom.value;
    expect([1, 2, 3, 4].map(isReckless)).toEqual([true, false, false, false]);
  });

  it.each([
    ["ours", "%a.a..*..b......%", 1],
    ["the enemy's", "%..a..*..b.b....%", -1],
    ["neither side's", "%a.a..*..b.b....%", 0],
  ])("values a trade in a race for food when the next ant is %s", (_whose, row, sign) => {
    const { situation, foe } = survey([row, ...Array(7).fill("%".repeat(row.length))]);
    expect(foodGainOf(situation, foe.square)).toBe(sign);
  });

  it("holds back from a trade that would help a third player", () => {
    const worthIn = (...rows: string[]) => {
      const { situation, foe } = survey(field("a...b", ...rows));
      return worthsOf(situation, [foe], new Recklessness())[0];
    };
    expect(worthIn()).toBeGreaterThan(1);
    expect(worthIn("", "", "", "", "", "..........c")).toBeLessThan(0.7);
  });

  it("steps out of the reach of two, even from food", () => {
    const turn = play(field("", "", "", "......b", "...a..b", ".....*"));
    const [ant] = turn.myAnts;
    const threats = turn.grid.coverage(turn.squaresOf(turn.enemyAnts), { radius2: 5, steps: 1 });
    expect(threats[ant.square]).toBe(2);
    expect(threats[turn.neighbour(ant, ant.order).square]).toBeLessThan(2);
  });

  it("kills a cornered enemy with two at once", () => {
    const turn = play(field(".....%", "a...%%%", "a..%b%%", "a...%%%").map((row) => row.replace("a.", ".a")));
    const inRange = turn.myAnts.filter(
      (ant) =>
        ant.order &&
        turn.grid.distance2(turn.neighbour(ant, ant.order).square, turn.enemyAnts[0].square) <= 5,
    );
    expect(inRange.length).toBeGreaterThanOrEqual(2);
  });

  it.each([
    [2, 16, null],
    [9, 16, "e"],
    [2, 3, "e"],
  ])(
    "storms a gap only with a crowd, or for a hill: %i rows of ants, %i steps from it",
    (depth, steps, order) => {
      const room = (row: number) => `%${(Math.abs(row - 4.4) < depth / 2 ? "a" : ".").repeat(6)}`;
      const rows = Array.from({ length: 18 }, (_, row) => (row < 9 ? room(row) : ""));
      rows[4] += `a..b${".".repeat(steps - 1)}1`;
      rows[3] += "%%%b";
      const turn = play(rows.map((row) => row.padEnd(28, "%")));
      expect(turn.myAntAt({ x: 7, y: 4 }).order).toBe(order);
    },
  );

  it("searches to the clock", () => {
    const parameters = { ...champion.parameters, trials: 10, clock: 0.5 };
    const turn = createTurn(field("", "...a..b"), { parameters });
    const budgets = meterSearch(turn, "planFight", (_fighters, _foes, { trials }) => trials);
    champion.play(turn, champion.setup(turn));
    expect(budgets).toEqual([10, 80, 307]);
  });

  it("still plays under an attack radius that the search refuses", () => {
    const turn = play(field("a..*", "", "", "", "", "b"), { settings: { attackRadius2: 12 } });
    expect(ordersOf(turn)).toBe("e");
  });
});

function start(bots, seed: number, size, backend = "wasm") {
  const match = game.createMatch({ names: bots.map(({ name }) => name), seed, size, record: false });
  return { match, seats: bots.map((bot) => new ModuleSeat(bot, { backend, timeLimits: false })) };
}

describe("whole games", () => {
  it.each([1, 2, 3])("guesses unseen water, hills and food rightly on generated map %i", async (seed) => {
    const guesses = { water: new Set<number>(), hills: new Set<number>(), food: new Set<number>() };
    const surveyor = defineBot({
      ...forager,
      setup: (turn) => new MapModel(turn),
      play(turn, map) {
        map.update(turn);
        for (const [square, isWater] of map.water.entries())
          if (isWater && turn.lastSeen[square] === 0) guesses.water.add(square);
        for (const square of map.enemyHills) if (turn.lastSeen[square] === 0) guesses.hills.add(square);
        for (const square of map.food.guesses.keys()) guesses.food.add(square);
        forager.play(turn);
      },
    });
    const { match, seats } = start([surveyor, forager, forager, forager], seed, { width: 80, height: 80 });
    await runMatch(match, seats, { timeLimits: false, lastTurn: 110 });
    const { water, allHills, allFood } = match.referee.board;
    expect(guesses.water.size).toBeGreaterThan(100);
    expect([...guesses.water].filter((square) => !water[square])).toEqual([]);
    expect(guesses.hills.size).toBeGreaterThan(0);
    expect(allHills.map(({ square }) => square)).toEqual(expect.arrayContaining([...guesses.hills]));
    expect(guesses.food.size).toBeGreaterThan(10);
    expect(allFood.map(({ square }) => square)).toEqual(expect.arrayContaining([...guesses.food]));
  });

  // A change that is not meant to alter play must leave these alone.
  it.each([
    [1, 2, "e6f3cc597e24"],
    [2, 2, "57b2685b4b56"],
    [4, 4, "8e32df711895"],
  ])("plays its pinned game on seed %i with %i players, on both backends", async (seed, players, pinned) => {
    for (const backend of ["wasm", "ts"]) {
      const bots = [champion, ...Array(players - 1).fill(forager)];
      const { match, seats } = start(bots, seed, { width: 64, height: 48 }, backend);
      const hash = createHash("sha256");
      const [result] = await runMatch(match, seats, {
        timeLimits: false,
        onTurn: (_turn, [answer]) => hash.update(`${answer?.lines}\n`),
      });
      expect({ backend, hash: hash.digest("hex").slice(0, 12) }).toEqual({ backend, hash: pinned });
      expect(result).toMatchObject({ rank: 1, warnings: [] });
      const ends = match.referee.board.allAnts
        .filter(({ owner, deathTurn }) => owner === 0 && deathTurn !== null)
        .map(({ square, deathTurn }) => `${square} ${deathTurn}`);
      expect(new Set(ends).size, "no two of its ants collided").toBe(ends.length);
    }
  });
});
