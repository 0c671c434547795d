import { describe, expect, it } from "vitest";
import type { Grid } from "../../src/grid/grid.js";
import { allSquares, around, cheapest, onRandomMaps, walksFrom } from "./brute-force.js";

describe("scans", () => {
  it("finds masks, borders and frontiers", () => {
    onRandomMaps(({ grid, random }) => {
      const label = random.pick([0, 1, 200]);
      const share = random.next();
      const labels = Uint8Array.from(allSquares(grid), () => (random.chance(share) ? label : 7));
      const matches = allSquares(grid).map((square) =>
        around(grid, square).map((at) => labels[at] === label),
      );
      const masks = matches.map((steps) => steps.reduce((mask, match, step) => mask | (+match << step), 0));
      const isMixed = (square: number) => new Set(matches[square]).size === 2;
      const mixed = allSquares(grid).filter(isMixed);
      expect([...grid.neighbourMasks(labels, label)]).toEqual(masks);
      expect([...grid.border(labels, label)]).toEqual(mixed.filter((square) => matches[square][0]));
      expect([...grid.frontier(labels, label)]).toEqual(mixed.filter((square) => !matches[square][0]));
    });
  });

  it("sums neighbours and spreads influence", () => {
    onRandomMaps(({ grid, random, blocked }) => {
      const values = allSquares(grid).map(() => random.between(-5, 5));
      const [decay, rounds] = [random.next(), random.integer(4)];
      const sums = (layer: number[]) =>
        allSquares(grid).map((square) => {
          const [, north, east, south, west] = around(grid, square).map((at) => layer[at]);
          return north + south + (east + west);
        });
      const masked = (layer: number[]) => layer.map((value, square) => (blocked?.[square] ? 0 : value));
      let field = masked(values);
      for (let round = 0; round < rounds; round++) {
        field = masked(sums(field).map((sum, square) => values[square] + (decay / 4) * sum));
      }
      expect([...grid.neighbourSums(values)]).toEqual(sums(values));
      expect([...grid.influence(values, { decay, rounds, blocked })]).toEqual(field);
    });
  });
});

describe("searches", () => {
  it("finds the first-listed nearest source and a shortest way to it", () => {
    onRandomMaps(({ grid, squares, blocked, limit }) => {
      const sources = squares(5);
      const walks = sources.map((source) => walksFrom(grid, source, blocked));
      const field = grid.distanceField(sources, { blocked, limit });
      const expected = allSquares(grid).map((square) => {
        const lengths = walks.map((walk) => walk[square]);
        const least = Math.min(...lengths);
        if (least > limit || least === Infinity) return [Infinity, -1, undefined, undefined].join();
        return [least, lengths.indexOf(least), least, sources[lengths.indexOf(least)]].join();
      });
      const found = allSquares(grid).map((square) => {
        const path = field.pathFrom(square);
        const end = path ? (path.at(-1) ?? square) : undefined;
        return [field.distance(square), field.source(square), path?.length, end].join();
      });
      expect(found).toEqual(expected);
    });
  });

  it("finds the cheapest totals, with steps that add up to them", () => {
    onRandomMaps(({ grid, random, squares, blocked, limit }) => {
      const sources = squares(4);
      const starts = sources.map(() => random.integer(9) - 4);
      const costOf = () => (random.chance(0.7) ? random.integer(3) : random.between(0, 3));
      const costs = allSquares(grid).map((square) => (blocked?.[square] ? Infinity : costOf()));
      const totals = sources.map((source, index) => cheapest(grid, source, starts[index], (at) => costs[at]));
      const expected = allSquares(grid)
        .map((square) => Math.min(...totals.map((total) => total[square])))
        .map((least) => (least > limit ? Infinity : least));
      const field = grid.costField(sources, costs, { starts, limit });
      const retraced = allSquares(grid).map((square) => {
        const path = field.pathFrom(square);
        if (path === null) return Infinity;
        const [source, ...outward] = [square, ...path].reverse();
        if (source !== sources[field.source(square)]) return Number.NaN;
        return outward.reduce((total, at) => total + costs[at], starts[field.source(square)]);
      });
      expect([...field.distances()]).toEqual(expected);
      expect(retraced).toEqual(expected);
    });
  });

  it("finds paths, and every first step of a batch of routes", () => {
    onRandomMaps(({ grid, random, squares, blocked, limit }) => {
      const starts = squares(8);
      const choices = [random.integer(grid.area), random.integer(grid.area)];
      const goals = starts.map(() => random.pick(choices));
      const { distances, steps } = grid.routes(starts, goals, { blocked, limit });
      starts.forEach((start, index) => {
        const walks = walksFrom(grid, goals[index], blocked);
        const length = walks[start] > limit || walks[start] === Infinity ? -1 : walks[start];
        const mask = around(grid, start).reduce(
          (bits, at, step) => bits | (+(length > 0 && walks[at] === length - 1) << step),
          0,
        );
        expect([distances[index], steps[index]]).toEqual([length, mask]);
        const path = grid.path(start, goals[index], { blocked, limit });
        expect(path?.length ?? -1).toBe(length);
        expect(path?.filter((at, walked) => walks[at] !== length - 1 - walked) ?? []).toEqual([]);
      });
    });
  });

  it("assigns as sorting all pairs would", () => {
    onRandomMaps(({ grid, squares, blocked, limit }) => {
      const [seekers, targets] = [squares(14), squares(14)];
      const candidates = seekers
        .flatMap((square, seeker) => {
          const walks = walksFrom(grid, square, blocked);
          return blocked?.[square]
            ? []
            : targets.map((at, target) => ({ seeker, target, distance: walks[at] }));
        })
        .filter(({ distance }) => distance <= limit && distance < Infinity)
        .sort((first, second) => first.distance - second.distance);
      const pairs: typeof candidates = [];
      for (const pair of candidates) {
        if (!pairs.some(({ seeker, target }) => seeker === pair.seeker || target === pair.target))
          pairs.push(pair);
      }
      expect(grid.assign(seekers, targets, { blocked, limit })).toEqual(pairs);
    });
  });
});

describe("shapes", () => {
  function reachedFrom(grid: Grid, centre: number, radius2: number, steps: number) {
    const stands = allSquares(grid).filter((square) => grid.distance(centre, square) <= steps);
    return allSquares(grid).map((square) => stands.some((stand) => grid.distance2(stand, square) <= radius2));
  }

  it("stamps and counts, with radii up to wider than the map", () => {
    onRandomMaps(({ grid, random, squares }) => {
      const centres = squares(6);
      const radius2 = random.pick([0, 1, 5, 77, random.integer(100), random.integer(2000), Infinity]);
      const reach = { radius2, steps: random.pick([0, 0, 1, 3]) };
      const shapes = centres.map((centre) => reachedFrom(grid, centre, radius2, reach.steps));
      const counts = allSquares(grid).map((square) => shapes.filter((shape) => shape[square]).length);
      const covered = allSquares(grid).filter((square) => counts[square] > 0);
      const board = grid.stamp(centres, reach);
      expect(board.squares()).toEqual(covered);
      expect(allSquares(grid).filter((square) => board.has(square))).toEqual(covered);
      const layer = new Uint8Array(grid.area);
      board.fill(layer, 1);
      expect([...layer]).toEqual(counts.map(Math.sign));
      expect(board.count()).toBe(covered.length);
      expect([...grid.coverage(centres, reach)]).toEqual(counts);

      const others = [...new Set(squares(60))];
      const near = shapes.map((shape) => others.filter((square) => shape[square]).length);
      expect([...grid.countAround(grid.bitboard(others), centres, reach)]).toEqual(near);
    });
  });

  it("combines bitboards as sets", () => {
    onRandomMaps(({ grid, squares }) => {
      const [first, second] = [squares(40), squares(40)];
      const [ours, theirs] = [grid.bitboard(first), grid.bitboard(second)];
      const where = (keep: (inFirst: boolean, inSecond: boolean) => boolean) =>
        allSquares(grid).filter((square) => keep(first.includes(square), second.includes(square)));
      expect(ours.union(theirs).squares()).toEqual(where((one, other) => one || other));
      expect(ours.intersection(theirs).squares()).toEqual(where((one, other) => one && other));
      expect(ours.difference(theirs).squares()).toEqual(where((one, other) => one && !other));
    });
  });
});

it("measures and steps across the wrap, on odd sizes too", () => {
  onRandomMaps(({ grid, random }) => {
    const goal = random.integer(grid.area);
    const walks = walksFrom(grid, goal);
    const squares = allSquares(grid);
    const shorter = (square: number) =>
      [1, 2, 3, 4].filter((step) => walks[around(grid, square)[step]] < walks[square]);
    expect(squares.map((square) => grid.distance(square, goal))).toEqual(walks);
    expect(squares.map((square) => grid.stepsTowards(square, goal).join())).toEqual(
      squares.map((square) => shorter(square).join()),
    );
    expect(([0, 1, 2, 3, 4] as const).map((step) => grid.neighbour(goal, step))).toEqual(around(grid, goal));
    expect(grid.square(grid.x(goal) - 3 * grid.width, grid.y(goal) + grid.height)).toBe(goal);
  });
});

it("faces the cheapest move, alike under every rotation and reflection", () => {
  onRandomMaps(({ grid, random }) => {
    const costs = [0, 1, 2, 3, 4].map(() => random.next());
    const [still, ahead, side, other, behind] = grid.facing(costs);
    expect([still, costs[ahead], Math.abs(ahead - behind)]).toEqual([0, Math.min(...costs.slice(1)), 2]);
    expect(costs[side]).toBeLessThan(costs[other]);
    // A quarter turn and a mirror make all the others.
    for (const moved of [
      [0, 2, 3, 4, 1],
      [0, 1, 4, 3, 2],
    ]) {
      const frame = grid.facing(moved.map((step) => costs[step]));
      expect(frame.map((step) => moved[step])).toEqual([still, ahead, side, other, behind]);
    }
  });
});
