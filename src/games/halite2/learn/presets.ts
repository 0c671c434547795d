import { LEARNER, type Phase, type Recipe } from "../../../core/recipe.js";
import { CLASSIC_SPACE } from "./spaces.js";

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

const imitation: Phase = {
  method: "winner",
  minBuilt: 0,
  minDamage: 0,
  rowsPerTurn: 6,
  tables: [
    duel("tactician"),
    duel("tactician"),
    duel("tactician"),
    [...duel("tactician"), ...duel("tactician")],
  ],
  games: 200,
  steps: 1,
  training: {
    hidden: [128, 64],
    epochs: 6,
    learningRate: 0.002,
    learningRateDecay: 0.7,
    dropout: 0,
    balance: false,
  },
};

const outcomes: Phase = {
  ...imitation,
  method: "advantage",
  tables: [duel(LEARNER)],
  games: 100,
  steps: 4,
  training: {
    objective: "clipped",
    epochs: 2,
    batchSize: 512,
    learningRate: 0.0005,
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
  rounds: 4,
  trialGames: 200,
};

const quick: Recipe = { ...strong, opening: { ...imitation, games: 100 }, rounds: 1 };

export const presets: Readonly<Record<string, Recipe>> = { classic, quick, strong };
