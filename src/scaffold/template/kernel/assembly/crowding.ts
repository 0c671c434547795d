// AssemblyScript. `play`, `pack`, `bench` and the tests compile it for both backends whenever it changes.

/** For each spot, the sum over the units of 1 / (1 + squared distance). Points are x, y, x, y and so on. */
export function crowding(spots: Float64Array, units: Float64Array, width: f64, height: f64): Float64Array {
  const crowds = new Float64Array(spots.length / 2);
  for (let spot = 0; spot < crowds.length; spot++) {
    for (let unit = 0; unit < units.length; unit += 2) {
      const across = gap(spots[2 * spot], units[unit], width);
      const down = gap(spots[2 * spot + 1], units[unit + 1], height);
      crowds[spot] += 1 / (1 + across * across + down * down);
    }
  }
  return crowds;
}

/** The short way round a map that wraps. For one that does not, `size` is Infinity. */
function gap(from: f64, to: f64, size: f64): f64 {
  return min(abs(from - to), size - abs(from - to));
}
