import fc from "fast-check";
import { levelK, Mixture, MoveModel, OpponentModel, searchToClock } from "halyard";
import { describe, expect, it } from "vitest";

const file = (weights, version = 1) => ({ format: "halyard-move-model", version, weights });
const shape = {
  features: ["pace", ["pace", "side", "size"]],
  categories: { side: ["l", "r"], size: ["s", "m"] },
};
const move = (pace, side = 0, size = 0) => ({ x: 0, y: 0, pace, side, size });
const unit = (owner) => ({ x: 0, y: 0, owner });

describe("an opponent model", () => {
  it("scores moves by named weights, in whatever order the file has them", () => {
    const model = new MoveModel({ ...shape, weights: file({ "pace*side=r*size=s": 0.5, pace: -1 }) });
    const moves = [move(0), move(2, 1, 0), move(true, 0, 1)];
    const forecast = new OpponentModel(model).forecast({}, unit(1), moves);
    const shares = (odds) => odds.map((each) => expect.closeTo(each / (odds[0] + odds[1] + odds[2]), 12));
    expect(forecast.probabilities).toEqual(shares([1, Math.exp(-1), Math.exp(-1)]));
    expect(forecast.sharpened(2)).toEqual(shares([1, Math.exp(-2), Math.exp(-2)]));
    expect(forecast.quantiles(5).map((each) => moves.indexOf(each))).toEqual([0, 0, 0, 1, 2]);
  });

  it.each([
    ["sgd", 0.1 * 0.5],
    ["adagrad", (0.1 * 0.5) / Math.sqrt(1.25)],
  ])("learns each opponent apart, by %s", (optimiser, weight) => {
    const opponents = new OpponentModel(new MoveModel({ features: ["pace"] }), {
      learningRate: 0.1,
      optimiser,
    });
    const forecast = (owner) => opponents.forecast({}, unit(owner), [move(0), move(1)]);
    forecast(1).learn(1);
    forecast(2).learn([1, 0]);
    const logOdds = [1, 2, 3].map(forecast).map(({ probabilities: [slow, fast] }) => Math.log(fast / slow));
    expect(logOdds).toEqual([weight, -weight, 0].map((each) => expect.closeTo(each, 12)));
  });

  it("scores with the unit's features just as with their products written out", () => {
    const amount = fc.double({ min: -2, max: 2, noNaN: true });
    const [features, unitFeatures] = [
      ["pace", "side"],
      ["odds", "isAlone"],
    ];
    const products = features.flatMap((name) => [name, ...unitFeatures.map((field) => [name, field])]);
    const weights = file({ pace: 0.3, "pace*odds": 1, "side=l*odds": 0.7, "side=r*isAlone": -2 });
    const models = [{ features, unitFeatures }, { features: products }].map(
      (form) => new OpponentModel(new MoveModel({ ...shape, ...form, weights })),
    );
    const moves = fc.array(fc.tuple(amount, fc.nat(1)), { minLength: 2 });
    fc.assert(
      fc.property(fc.record({ odds: amount, isAlone: fc.boolean() }), moves, (standing, choices) => {
        const described = choices.map(([pace, side]) => ({ ...move(pace, side), ...standing }));
        const [factored, written] = models.map(
          (model) => model.forecast({}, { ...unit(1), ...standing }, described).probabilities,
        );
        expect(factored).toEqual(written.map((probability) => expect.closeTo(probability, 9)));
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  it("shares one step among the products with the unit's features", () => {
    const model = new MoveModel({ features: ["pace"], unitFeatures: ["a", "b", "c", "d"] });
    const opponents = new OpponentModel(model, { learningRate: 0.1, optimiser: "sgd" });
    const forecast = (a) => opponents.forecast({}, { ...unit(1), a, b: 0, c: 0, d: 0 }, [move(0), move(1)]);
    forecast(3).learn(1);
    const logOdds = [0, 1].map(forecast).map(({ probabilities: [slow, fast] }) => Math.log(fast / slow));
    expect(logOdds).toEqual([0.05, 0.05 + (0.05 * 3) / 2].map((each) => expect.closeTo(each, 12)));
  });

  it("refuses a unit that lacks one of its features", () => {
    const opponents = new OpponentModel(new MoveModel({ ...shape, unitFeatures: ["odds"] }));
    expect(() => opponents.forecast({}, unit(1), [move(1)])).toThrow("a unit's odds must be a finite number");
  });

  it.each([
    [file({ speed: 1 }), 'model.json: the bot has no feature for the weight "speed"'],
    [file({ pace: "1" }), "must be a finite number"],
    [file({}, 2), "version 2, which is newer"],
    [{ file: "net.json", format: "halyard-model" }, "net.json: is not a move model"],
  ])("refuses the weights %j", (weights, message) => {
    expect(() => new MoveModel({ ...shape, weights })).toThrow(message);
  });

  it.each([
    [move(Number.NaN), "pace must be a finite number"],
    [move(1, 2), "side must be a whole number from 0 to 1, not 2"],
  ])("refuses the move %j", (bad, message) => {
    expect(() => new OpponentModel(new MoveModel(shape)).forecast({}, unit(1), [bad])).toThrow(message);
  });
});

describe("levelK", () => {
  const beats = { rock: "paper", paper: "scissors", scissors: "rock" };
  const guess = (options) =>
    levelK(options, (player, lower) => beats[lower(player === 0 ? 1 : 0).at(-1) ?? "rock"]);

  it("answers only the levels below, and spares our own last", () => {
    const guessesOf = guess({ me: 0, rivals: [1, 2], depth: 3 });
    const all = ["paper", "scissors", "rock"];
    expect([0, 1, 2, 3].map(guessesOf)).toEqual([all.slice(0, 2), all, all, []]);
  });

  it("guesses nothing at depth 0 or without rivals, and refuses other depths than whole ones", () => {
    expect(guess({ me: 0, rivals: [1], depth: 0 })(1)).toEqual([]);
    expect(guess({ me: 0, rivals: [], depth: 2 })(0)).toEqual([]);
    expect(() => guess({ me: 0, rivals: [1], depth: 1.5 })).toThrow("depth must be a whole number");
  });
});

describe("a mixture", () => {
  it("finds the shares in which two forecasts made the moves", () => {
    const mixture = new Mixture([1, 1]);
    // One forecast gives a move 90%, and the other 10%. Shares of 3 to 1 make it 70% of the time.
    for (let count = 0; count < 5000; count++) mixture.learn(count % 10 < 7 ? [0.9, 0.1] : [0.1, 0.9]);
    expect(mixture.shares()).toEqual([expect.closeTo(0.75, 1), expect.closeTo(0.25, 1)]);
  });

  it("leaves out forecasts that were not made, and moves that none foresaw", () => {
    const mixture = new Mixture([1, 2, 4]);
    mixture.learn([0.5, 0]);
    mixture.learn([0, 0, 0]);
    expect([mixture.shares(2), mixture.shares()]).toEqual([
      [0.5, 0.5],
      [0.25, 0.25, 0.5],
    ]);
    expect(() => mixture.learn([Number.NaN])).toThrow("at most 3 probabilities");
  });
});

describe("searchToClock", () => {
  it("never reads the clock at a share of 0", () => {
    expect(searchToClock({}, { share: 0, budget: 7, maxBudget: 99 }, (budget) => budget)).toBe(7);
  });

  it("spends much of its share and no more, though each pass may be a third slower than the last", () => {
    const amount = (min, max) => fc.double({ min, max, noNaN: true });
    fc.assert(
      fc.property(
        amount(0.1, 1),
        amount(0, 1),
        amount(0.001, 0.1),
        amount(1, 1.33),
        (share, fixed, rate, slowing) => {
          let [left, unitMs] = [1000, rate];
          const turn = { deadline: { remainingMs: () => left } };
          searchToClock(turn, { share, budget: 50, maxBudget: 1e9 }, (budget) => {
            left -= fixed + budget * unitMs;
            unitMs *= slowing;
          });
          expect(1000 - left).toBeLessThanOrEqual(1000 * share);
          expect(1000 - left).toBeGreaterThan(300 * share);
        },
      ),
      { seed: 1 },
    );
  });

  it.each([0, 10])("ends on a clock that stands still, from a budget of %i", (budget) => {
    const turn = { deadline: { remainingMs: () => 500 } };
    expect(searchToClock(turn, { share: 1, budget, maxBudget: 5000 }, (work) => work)).toBe(budget && 5000);
  });
});
