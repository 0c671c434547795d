import { InputError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import type { Feats, Learning, Lesson } from "../core/learning.js";
import type { Message } from "../core/protocol.js";
import type { Random } from "../core/random.js";
import type { Choice } from "../core/tools.js";
import { emptyRows, type StoredRows } from "./rows.js";

/** One seat's choices in one turn, and how much each counts. */
export interface Example {
  readonly message: Message;
  readonly choices: readonly Choice[];
  readonly weight: number;
}

export async function learningOf(game: Game): Promise<Learning> {
  if (game.learning === undefined) throw new InputError(`there is nothing to learn with for ${game.title}`);
  return game.learning();
}

export function isWorthyWinner({ rank, built, damage }: Feats, { minBuilt, minDamage }: Lesson): boolean {
  return rank === 1 && built >= minBuilt && damage >= minDamage;
}

export function examplesOf(
  turns: readonly Message[],
  choices: readonly (readonly Choice[] | undefined)[],
  weights?: readonly number[],
): Example[] {
  return turns.map(
    (message: Message, turn: number): Example => ({
      message,
      choices: choices[turn] ?? [],
      weight: weights?.[turn] ?? 1,
    }),
  );
}

/** Features are worked out only for the rows that are kept. */
export function tabulate(
  learning: Learning,
  lesson: Lesson,
  examples: readonly Example[],
  random: Random,
): StoredRows {
  const signature = learning.signatureOf(lesson);
  const kept = examples
    .filter(({ choices }: Example): boolean => choices.length > 0)
    .map((example: Example): Example => sampled(example, lesson.rowsPerTurn, random));
  const count = kept.reduce((sum: number, { choices }: Example): number => sum + choices.length, 0);
  const rows = emptyRows(signature, count);
  let row = 0;
  for (const { message, choices, weight } of kept) {
    const units = choices.map(({ unit }: Choice): number => unit);
    const { features, masks } = learning.observe(message, units, lesson);
    rows.features.set(features, row * signature.features.width);
    rows.masks.set(masks, row);
    for (const { action, probability } of choices) {
      rows.actions[row] = action;
      rows.probabilities[row] = probability;
      rows.weights[row++] = weight;
    }
  }
  return rows;
}

function sampled(example: Example, limit: number | null, random: Random): Example {
  if (limit === null || example.choices.length <= limit) return example;
  return { ...example, choices: random.shuffle([...example.choices]).slice(0, limit) };
}
