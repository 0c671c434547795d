import { vi } from "vitest";

/** Gives a turn 1,000 ms, of which each call of a search method takes 1 for each unit of its budget. */
export function meterSearch(turn, method: string, budgetOf: (...args) => number) {
  const budgets: number[] = [];
  const search = turn[method].bind(turn);
  vi.spyOn(turn, method).mockImplementation((...args) => {
    budgets.push(budgetOf(...args));
    return search(...args);
  });
  turn.deadline = { remainingMs: () => budgets.reduce((left, budget) => left - budget, 1000) };
  return budgets;
}
