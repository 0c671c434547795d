/**
 * The thrust angles, of all 65,536, at which the modern build's cosine or sine is not the correctly rounded one.
 * They were found by printing `sincos(degrees * pi / 180)` under glibc 2.36 on x86-64 with fused multiply-add.
 */
import { type Direction, exactDirection, toRadians } from "./exact-trig.js";

/** Angles in degrees whose result is the next double away from zero, or towards it. */
interface Misses {
  readonly away: readonly number[];
  readonly towards: readonly number[];
}

const COSINE_MISSES: Misses = {
  away: [
    681, 1314, 2262, 3157, 5428, 6533, 7093, 7300, 7951, 8175, 8855, 9297, 13289, 14693, 15906, 18246, 18800,
    19325, 22385, 23887, 24365, 26561, 28391, 29915, 30135, 31383, 31810, 32337, 33192, 33397, 33739, 35525,
    38084, 38415, 38623, 39256, 39340, 42591, 43625, 45293, 45298, 47238, 47801, 49604, 50830, 50838, 51725,
    53560, 56262, 56804, 58827, 59825, 63415, 65444,
  ],
  towards: [
    2842, 3488, 3698, 4275, 4432, 4600, 6448, 7074, 7842, 8689, 11781, 13197, 14986, 15010, 16301, 17699,
    19597, 20055, 21533, 22665, 22999, 24760, 30669, 32269, 32817, 35746, 36868, 37373, 44896, 46832, 49216,
    49235, 51254, 54114, 54461, 56992, 57881, 58038, 62397, 64339,
  ],
};
const SINE_MISSES: Misses = {
  away: [
    297, 351, 945, 1610, 2548, 3036, 3427, 4305, 4333, 10606, 12406, 12939, 12949, 13344, 13657, 14920, 15275,
    18335, 22721, 25726, 26435, 28415, 28417, 34372, 35109, 35402, 35825, 42962, 43043, 45525, 48959, 49168,
    51490, 52176, 54307, 59011, 60815, 63220, 63393,
  ],
  towards: [
    580, 1823, 4864, 4874, 7262, 8497, 10252, 12610, 14728, 15056, 15093, 16228, 17812, 18194, 20513, 23881,
    25208, 25716, 26084, 26114, 26442, 26471, 26830, 27165, 29379, 30558, 33314, 33315, 33829, 34533, 35123,
    37632, 41232, 42144, 43046, 45121, 45712, 54169, 55773, 61519, 63286, 63765, 64596, 64631, 64656,
  ],
};

export function observedDirection(degrees: number): Direction {
  const { cos, sin } = exactDirection(toRadians(degrees));
  return { cos: asObserved(cos, degrees, COSINE_MISSES), sin: asObserved(sin, degrees, SINE_MISSES) };
}

function asObserved(exact: number, degrees: number, { away, towards }: Misses): number {
  const step = Number(away.includes(degrees)) - Number(towards.includes(degrees));
  if (step === 0) return exact;
  const double = Float64Array.of(exact);
  new BigInt64Array(double.buffer)[0] += BigInt(step);
  return double[0];
}
