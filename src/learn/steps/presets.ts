import { LEARNER, type Phase, type Recipe } from "../../core/learning.js";

const imitation: Phase = {
  method: "winner",
  minBuilt: 0,
  minDamage: 0,
  rowsPerTurn: 32,
  maxTurns: null,
  tables: [["champion", "champion"]],
  games: 40,
  steps: 1,
  finalRateShare: 1,
  training: {
    hidden: [64, 64],
    epochs: 8,
    learningRate: 0.002,
    learningRateDecay: 0.8,
    dropout: 0,
    balance: false,
  },
};

const selfPlay: Phase = {
  ...imitation,
  method: "advantage",
  rowsPerTurn: 8,
  maxTurns: 100,
  tables: [[LEARNER, LEARNER]],
  steps: 20,
  finalRateShare: 0.1,
  training: {
    objective: "clipped",
    epochs: 2,
    batchSize: 1024,
    entropyBonus: 0.005,
    dropout: 0,
    balance: false,
    holdOut: 0,
  },
};

/** For any task but a game's own sets. */
export const TASK_PRESETS: Readonly<Record<string, Recipe>> = {
  quick: {
    opening: imitation,
    practice: selfPlay,
    exploration: 0.001,
    redrawChance: 1,
    rounds: 2,
    trialGames: 200,
  },
};
