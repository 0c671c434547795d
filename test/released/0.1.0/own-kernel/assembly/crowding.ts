// AssemblyScript. `play`, `pack`, `bench` and the tests compile it for you whenever it changes.

/** Makes room for this many numbers, in place of any earlier room, and returns its address. */
export function reserve(count: i32): usize {
  heap.reset();
  return heap.alloc(<usize>count * 8);
}

/**
 * The room holds, one after the other: the spots' x, their y, the units' x, their y, and the results.
 * `spotCount` is even, because SIMD takes two spots at a time. Each spot's sum is still added up in the
 * order of the units, so it equals the twin's to the last bit.
 */
export function crowding(room: usize, spotCount: i32, unitCount: i32, width: f64, height: f64): void {
  const spotBytes = <usize>spotCount * 8;
  const unitBytes = <usize>unitCount * 8;
  const units = room + 2 * spotBytes;
  const results = units + 2 * unitBytes;
  const one = f64x2.splat(1);
  for (let spot: usize = 0; spot < spotBytes; spot += 16) {
    const x = v128.load(room + spot);
    const y = v128.load(room + spotBytes + spot);
    let sum = f64x2.splat(0);
    for (let unit = units; unit < units + unitBytes; unit += 8) {
      const across = squaredGap(x, v128.load64_splat(unit), width);
      const down = squaredGap(y, v128.load64_splat(unit + unitBytes), height);
      sum = f64x2.add(sum, f64x2.div(one, f64x2.add(f64x2.add(one, across), down)));
    }
    v128.store(results + spot, sum);
  }
}

function squaredGap(from: v128, to: v128, wrap: f64): v128 {
  const direct = f64x2.abs(f64x2.sub(from, to));
  const shortest = f64x2.pmin(direct, f64x2.sub(f64x2.splat(wrap), direct));
  return f64x2.mul(shortest, shortest);
}
