// The host's door to the rules: it copies a state in, calls, and copies the state out.
import { reserve } from "../../shared/memory";
import { markAllAnts } from "./ants";
import { canClimb, countLead, earlyEnding, endIfDue } from "./ending";
import { markAllFood } from "./food";
import { eject } from "./hills";
import { HEADER_LENGTH, MAX_PLAYERS, MAX_SLOTS, MAX_SQUARES } from "./layout";
import { clearSquares } from "./squares";
import { fight, grow, step } from "./step";

export * from "./layout";

export const heldState: StaticArray<i32> = reserve<i32>(
  HEADER_LENGTH + MAX_SQUARES / 32 + 4 * MAX_PLAYERS + 12 * MAX_SLOTS,
);
export const heldOrders: StaticArray<u8> = reserve<u8>(2 * MAX_SLOTS);

export function stepHeld(): bool {
  return step(heldState, heldOrders);
}

export function fightHeld(): void {
  fight(heldState, heldOrders);
}

export function growHeld(): void {
  clearSquares();
  markAllFood(heldState);
  markAllAnts(heldState);
  grow(heldState, heldOrders);
}

export function countLeadHeld(share: f64): void {
  countLead(heldState, share);
}

export function endHeldIfDue(): void {
  endIfDue(heldState);
}

export function ejectHeld(player: i32): void {
  eject(heldState, player);
}

export function earlyEndingHeld(): i32 {
  return earlyEnding(heldState);
}

export function canClimbHeld(player: i32): bool {
  return canClimb(heldState, player);
}
