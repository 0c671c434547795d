import { LEARNER, type Phase, type Recipe } from "../../../core/learning.js";
import { CLASSIC_SPACE } from "./spaces.js";

/** The best fixed rules. Two go for the enemy's planets, and one for whatever is nearest. */
const RAIDER = "learned+rule=8";
const PACK = "learned+rule=9";
const BRAWLER = "learned+rule=7";

const duel = (bot: string): string[] => [bot, bot];

/** The trainer's defaults are the classic ones. */
const winnersPlans: Phase = {
  method: "winner",
  minBuilt: 10,
  minDamage: 1000,
  rowsPerTurn: null,
  maxTurns: null,
  tables: [duel("explorer")],
  games: 1000,
  steps: 1,
  finalRateShare: 1,
  training: {},
};

/** Whoever wins is imitated, so the first model knows both how to settle and how to raid. */
const imitation: Phase = {
  method: "winner",
  minBuilt: 0,
  minDamage: 0,
  rowsPerTurn: 4,
  maxTurns: null,
  tables: [
    duel("tactician"),
    ["tactician", RAIDER],
    ["tactician", BRAWLER],
    [RAIDER, BRAWLER],
    duel("tactician"),
    ["tactician", RAIDER],
    ["tactician", BRAWLER],
    [...duel("tactician"), RAIDER, BRAWLER],
  ],
  games: 160,
  steps: 1,
  finalRateShare: 1,
  training: {
    hidden: [128, 64],
    epochs: 5,
    learningRate: 0.002,
    learningRateDecay: 0.7,
    dropout: 0,
    balance: false,
  },
};

/** Many small steps, since the rows of one game share their luck and a long fit would learn it. */
const outcomes: Phase = {
  ...imitation,
  method: "advantage",
  rowsPerTurn: 3,
  maxTurns: 70,
  // A game against the raider is over in some twenty turns, so it takes more of them to give as many rows.
  tables: [RAIDER, "tactician", RAIDER, PACK, RAIDER, "tactician", RAIDER, LEARNER].map(
    (rival: string): string[] => [LEARNER, rival],
  ),
  games: 200,
  steps: 120,
  finalRateShare: 0.1,
  training: {
    objective: "clipped",
    epochs: 2,
    batchSize: 1024,
    learningRate: 0.001,
    entropyBonus: 0.005,
    dropout: 0,
    balance: false,
    holdOut: 0,
  },
};

const classic: Recipe = {
  ...CLASSIC_SPACE,
  opening: winnersPlans,
  practice: { ...winnersPlans, tables: [duel(LEARNER)] },
  exploration: 0.3,
  redrawChance: 0.15,
  rounds: 3,
  trialGames: 400,
};

const strong: Recipe = {
  ...CLASSIC_SPACE,
  actions: "tactics",
  opening: imitation,
  practice: outcomes,
  exploration: 0.001,
  redrawChance: 1,
  rounds: 2,
  trialGames: 200,
};

const quick: Recipe = { ...strong, rounds: 1 };

export const presets: Readonly<Record<string, Recipe>> = { classic, quick, strong };
