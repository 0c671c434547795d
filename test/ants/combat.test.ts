import { createTurn } from "halyard/ants";
import { describe, expect, it } from "vitest";
import { Random } from "../../src/core/random.js";
import { reply, scene } from "./referee-support.js";

const EVEN = [1, 1, 1, 1, 1];
const STEP_LETTERS = "-nesw";

/** Ants of three owners, water and food, on a map small enough for fights to cross its edges. */
function randomFight(seed: number, { ants = 24, replies = 5 } = {}) {
  const random = new Random(seed);
  const [width, height] = [7 + random.integer(8), 7 + random.integer(8)];
  const marks = [
    ..."abc",
    ...Array.from({ length: ants - 3 }, () => random.pick([..."aaabbc"])),
    ..."%%%%**012",
  ];
  const squares = random.shuffle([...marks, ...".".repeat(width * height - marks.length)]);
  const rows = Array.from({ length: height }, (_, y) => squares.slice(y * width, (y + 1) * width).join(""));
  const settings = { attackRadius2: random.pick([1, 2, 5, 5, 5, 9]) };
  const turn = createTurn(rows, { backend: "verify", settings, seed });
  const fighters = turn.myAnts.map((ant) => ({ ant, values: EVEN.map(() => 1 + random.next() / 5) }));
  const foes = turn.enemyAnts.map((ant) => ({ ant, worth: random.between(0.5, 1.5), steps: [] as number[] }));
  // The search leaves out collisions between owners, so foes step only where nobody else could end.
  for (let index = 0; index < replies; index++) {
    const taken = new Set(turn.myAnts.flatMap(({ square }) => endsOf(turn, square)));
    for (const { square } of turn.enemyAnts) taken.add(square);
    for (const { ant, steps } of foes) {
      const step = random.integer(5);
      const end = turn.grid.neighbour(ant.square, step);
      steps.push(taken.has(end) || turn.isWater(end) || turn.hasFood(end) ? 0 : step);
      taken.add(end);
    }
  }
  for (const { ant, values } of fighters) {
    endsOf(turn, ant.square).forEach((end, step) => {
      if (turn.antAt(end)?.owner) values[step] = Number.NEGATIVE_INFINITY;
    });
  }
  return { rows, settings, turn, fighters, foes };
}

const endsOf = (turn, square) => [0, 1, 2, 3, 4].map((step) => turn.grid.neighbour(square, step));
const stepsOf = ({ directions }) => directions.map((direction) => STEP_LETTERS.indexOf(direction ?? "-"));

/** The focus rule, square by square: whether each ant is killed, and whether by one of ours. */
function fatesOf(turn, pieces) {
  const enemiesOf = (piece) =>
    pieces.filter(
      ({ owner, end }) =>
        owner !== piece.owner && turn.grid.distance2(end, piece.end) <= turn.settings.attackRadius2,
    );
  return pieces.map((piece) => {
    const killers = enemiesOf(piece).filter((enemy) => enemiesOf(enemy).length <= enemiesOf(piece).length);
    return { dies: killers.length > 0, isOurKill: killers.some(({ owner }) => owner === 0) };
  });
}

function outcomeOf({ turn, fighters, foes }, steps) {
  const count = foes[0].steps.length;
  const piece = (ant, step) => ({ owner: ant.owner, end: turn.grid.neighbour(ant.square, step) });
  const ours = fighters.map(({ ant }, index) => piece(ant, steps[index]));
  const fates = Array.from({ length: count }, (_, index) =>
    fatesOf(turn, [...ours, ...foes.map((foe) => piece(foe.ant, foe.steps[index]))]),
  );
  const share = (index, key) => fates.filter((fate) => fate[index][key]).length / count;
  const losses = fighters.map((_, index) => share(index, "dies"));
  const kills = foes.map((_, index) => share(ours.length + index, "isOurKill"));
  const score =
    fighters.reduce((sum, { values }, index) => sum + values[steps[index]] * (1 - losses[index]), 0) +
    foes.reduce((sum, { worth }, index) => sum + worth * kills[index], 0);
  return { losses, kills, score };
}

/** Every joint move that keeps the fighters apart and on land. */
function* legalPlans({ turn, fighters }, steps: number[] = []) {
  if (steps.length === fighters.length) return yield steps;
  const { ant, values } = fighters[steps.length];
  const taken = steps.map((step, index) => turn.grid.neighbour(fighters[index].ant.square, step));
  for (const [step, end] of endsOf(turn, ant.square).entries()) {
    const isOpen = Number.isFinite(values[step]) && !turn.isWater(end) && !turn.hasFood(end);
    if (isOpen && !taken.includes(end)) yield* legalPlans({ turn, fighters }, [...steps, step]);
  }
}

describe("planFight on random fights, with both backends agreeing", () => {
  const seeds = (count: number) => [...Array(count).keys()];

  it("counts the losses and kills of its plan as the focus rule does", () => {
    for (const seed of seeds(40)) {
      const fight = randomFight(seed, { replies: seed % 4 === 0 ? 32 : 3 });
      const plan = fight.turn.planFight(fight.fighters, fight.foes, { trials: seed });
      const { losses, kills } = outcomeOf(fight, stepsOf(plan));
      expect(plan, `seed ${seed}`).toMatchObject({ losses, kills });
    }
  });

  it("makes a plan that moveAll accepts, and that loses just the ants it says in the referee", () => {
    for (const seed of seeds(40)) {
      const { rows, settings, turn, fighters, foes } = randomFight(seed, { replies: 1 });
      const { directions, losses } = turn.planFight(fighters, foes, { trials: 20 });
      turn.moveAll(turn.myAnts.map((ant, index) => ({ ant, directions: [directions[index] ?? []].flat() })));
      expect(turn.myAnts.map(({ order }) => order)).toEqual(directions);

      const match = scene(rows, { players: 3, settings });
      const pieces = turn.myAnts.map(({ square }) => match.referee.board.antAt[square]);
      const moves = [
        ...turn.myAnts.map((ant) => ({ ant, letter: ant.order ?? "-" })),
        ...foes.map(({ ant, steps }) => ({ ant, letter: STEP_LETTERS[steps[0]] })),
      ];
      const linesOf = (owner) =>
        moves
          .filter(({ ant, letter }) => ant.owner === owner && letter !== "-")
          .map(({ ant, letter }) => `o ${ant.y} ${ant.x} ${letter}`);
      match.step([0, 1, 2].map((owner) => reply(...linesOf(owner))));
      expect(pieces.map(({ deathTurn }) => Number(deathTurn !== null))).toEqual(losses);
    }
  });

  it("nearly always finds the best plan of a small fight", () => {
    const fights = seeds(80)
      .map((seed) => randomFight(seed, { ants: 7, replies: 3 }))
      .filter(({ fighters }) => fighters.length <= 4);
    const solved = fights.filter((fight) => {
      const best = Math.max(...[...legalPlans(fight)].map((steps) => outcomeOf(fight, steps).score));
      const plan = fight.turn.planFight(fight.fighters, fight.foes);
      return outcomeOf(fight, stepsOf(plan)).score > best - 0.01;
    });
    expect(solved.length / fights.length).toBeGreaterThan(0.9);
  });
});

describe("planFight", () => {
  const field = (...rows: string[]) =>
    createTurn(
      [...rows, ...Array(6).fill("")].map((row) => row.padEnd(12, ".")),
      { backend: "verify" },
    );
  const sides = (turn, steps = [0], worth = 0.9) => [
    turn.myAnts.map((ant) => ({ ant, values: [1.01, 1, 1, 1, 1] })),
    turn.enemyAnts.map((ant) => ({ ant, worth, steps })),
  ];

  it("steps in together where one alone would only trade", () => {
    const turn = field("a", "a..b");
    expect(turn.planFight(...sides(turn))).toEqual({ directions: ["e", "e"], losses: [0, 0], kills: [1] });
    expect(turn.idleAnts()).toHaveLength(2);
  });

  it.each([
    [0.9, null],
    [1.2, "e"],
  ])("trades one for one only if the foe is worth it: %f", (worth, direction) => {
    const turn = field("a..b");
    expect(turn.planFight(...sides(turn, [0], worth)).directions).toEqual([direction]);
  });

  it("weighs the replies equally", () => {
    const turn = field("%%", "a%.b", "%%.b");
    const [fighters, foes] = sides(turn, [0, 0, 0, 4]);
    fighters[0].values[4] = Number.NEGATIVE_INFINITY;
    expect(turn.planFight(fighters, foes)).toEqual({ directions: [null], losses: [0.25], kills: [0, 0] });
  });

  it("plans for the enemy too", () => {
    const turn = field("b", "b..a");
    const fighters = turn.enemyAnts.map((ant) => ({ ant, values: EVEN }));
    expect(turn.planFight(fighters, [{ ant: turn.myAnts[0], steps: [0] }]).kills).toEqual([1]);
  });

  it("settles who goes where when there is no foe", () => {
    const turn = field("a.a");
    const [first, second] = turn.myAnts;
    const fighters = [
      { ant: first, values: [0, -1, 1, -1, -1] },
      { ant: second, values: [0, -1, -1, -1, 2] },
    ];
    expect(turn.planFight(fighters, []).directions).toEqual([null, "w"]);
    expect(turn.planFight([], [])).toEqual({ directions: [], losses: [], kills: [] });
  });

  it.each([
    [{ values: [1, 1] }, {}, {}, "a fighter's values must hold 5 values, not 2"],
    [{ values: [-Infinity, 1, 1, 1, 1] }, {}, {}, "the value of staying must be a finite number"],
    [{ values: [1, Number.NaN, 1, 1, 1] }, {}, {}, "the value of an allowed step must be a finite number"],
    [{ ant: { x: 3, y: 0 } }, {}, {}, "the ant at 3, 0 is in the fight twice"],
    [{}, { steps: [] }, {}, "a foe needs from 1 to 32 steps, one for each reply, not 0"],
    [{}, { steps: Array(33).fill(0) }, {}, "not 33"],
    [{}, { steps: [0, 0] }, {}, "every foe's steps must hold 2 values, not 1"],
    [{}, { steps: [5] }, {}, "a foe's step must be a whole number from 0 to 4, not 5"],
    [{}, { worth: Number.NaN }, {}, "a foe's worth must be a finite number"],
    [{}, {}, { trials: -1 }, "trials must be a whole number"],
  ])("refuses %j, %j, %j", (fighter, foe, options, message) => {
    const turn = field("a..b.b");
    const [fighters, foes] = sides(turn);
    Object.assign(fighters[0], fighter);
    Object.assign(foes[0], foe);
    expect(() => turn.planFight(fighters, foes, options)).toThrow(message);
  });

  it("refuses an attack radius at which it could miscount", () => {
    const turn = createTurn(["a..b"], { settings: { attackRadius2: 10 } });
    expect(() => turn.planFight(...sides(turn))).toThrow("attackRadius2 must be a whole number from 0 to 9");
  });
});
