import { LEARNER, type Phase, type Recipe } from "../../../core/recipe.js";
import { CLASSIC_SPACE } from "./spaces.js";

/** The two best fixed rules. One goes for the enemy's planets, and one for whatever is nearest. */
const RAIDER = "learned+rule=8";
const BRAWLER = "learned+rule=7";

const duel = (bot: string): string[] => [bot, bot];

/** The trainer's defaults are the classic ones. */
const winnersPlans: Phase = {
  method: "winner",
  minBuilt: 10,
  minDamage: 1000,
  rowsPerTurn: null,
  tables: [duel("explorer")],
  games: 1000,
  steps: 1,
  training: {},
};

/** Whoever wins is imitated, so the first model knows both how to settle and how to raid. */
const imitation: Phase = {
  method: "winner",
  minBuilt: 0,
  minDamage: 0,
  rowsPerTurn: 4,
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
  tables: [duel(LEARNER), [LEARNER, RAIDER], [LEARNER, "tactician"], [LEARNER, RAIDER], [LEARNER, BRAWLER]],
  games: 60,
  steps: 24,
  training: {
    objective: "clipped",
    epochs: 1,
    batchSize: 512,
    learningRate: 0.0003,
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
  rounds: 3,
  trialGames: 400,
};

const strong: Recipe = {
  ...CLASSIC_SPACE,
  actions: "targets",
  opening: imitation,
  practice: outcomes,
  exploration: 0.02,
  rounds: 2,
  trialGames: 200,
};

const quick: Recipe = { ...strong, rounds: 1 };

export const presets: Readonly<Record<string, Recipe>> = { classic, quick, strong };
