import { STEPS, STILL } from "../board.js";
import { KINDS, type Landing, type Outlook, type Piece } from "./outlook.js";

/** A trait pairs a few classes into one number below `CLASSES`, and each such number has its own weight. */
const CLASSES = 32;
export const TRAITS_PER_MOVE = 8;
export const WEIGHT_COUNT: number = 2 * TRAITS_PER_MOVE * CLASSES;

const RANGES = 3;
const HEADINGS = 4;

function stayingTraits(piece: Piece, { rivals, overflows, nearby, peril }: Landing): number[] {
  const { ripeness, roughRipeness, size, range, gaps, mostContacts } = piece;
  return [
    ripeness * RANGES + range,
    size * RANGES + range,
    gaps * 5 + size,
    (rivals * 2 + overflows) * RANGES + range,
    peril * RANGES + range,
    nearby * RANGES + range,
    mostContacts * 3 + roughRipeness,
    gaps * 5 + peril,
  ];
}

function movingTraits({ range, roughRipeness, mostContacts, mostForce }: Piece, landing: Landing): number[] {
  const { kind, heading, contacts, force, rivals, overflows, peril, nearby, company, slope, isOnward } =
    landing;
  return [
    kind * RANGES + range,
    kind * 3 + roughRipeness,
    contacts * 4 + Number(contacts === mostContacts) * 2 + Number(force === mostForce),
    (rivals * 2 + overflows) * HEADINGS + heading,
    peril * HEADINGS + heading,
    nearby * HEADINGS + heading,
    company * HEADINGS + heading,
    (slope * 2 + isOnward) * HEADINGS + heading,
  ];
}

function placeOf(isStaying: boolean, trait: number, value: number): number {
  return ((isStaying ? 0 : TRAITS_PER_MOVE) + trait) * CLASSES + value;
}

/** The places of the weights that describe an enemy piece's five moves, one move after another. */
export function traitsOf(outlook: Outlook, square: number): number[] {
  const piece = outlook.piece(square);
  const places: number[] = [];
  for (let step = 0; step < STEPS; step++) {
    const values = (step === STILL ? stayingTraits : movingTraits)(piece, outlook.landing(square, step));
    for (let trait = 0; trait < TRAITS_PER_MOVE; trait++)
      places.push(placeOf(step === STILL, trait, values[trait]));
  }
  return places;
}

const FIRST_PATIENCE: readonly number[] = [3.5, 4.5, 5];
const FIRST_RIPENING = 0.6;
const FIRST_TASTES: Readonly<Record<(typeof KINDS)[number], number>> = {
  advance: 1.5,
  sidestep: -0.5,
  retreat: -1.5,
  charge: 2,
  skirt: 0.5,
  flee: 0,
  capture: -0.5,
  waste: -4,
};

/** A stranger is expected to wait until it is ripe and then to come at us. Only each first trait is weighted. */
export function firstGuess(): Float64Array {
  const weights = new Float64Array(WEIGHT_COUNT);
  for (let value = 0; value < KINDS.length * RANGES; value++) {
    const [grade, range] = [Math.floor(value / RANGES), value % RANGES];
    weights[placeOf(true, 0, value)] = FIRST_PATIENCE[range] - FIRST_RIPENING * grade;
    weights[placeOf(false, 0, value)] = FIRST_TASTES[KINDS[grade]];
  }
  return weights;
}
