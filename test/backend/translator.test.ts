import { Random, selectBackend } from "halyard";
import { expect, it, vi } from "vitest";
import { compile, kernelsOf } from "./support.js";

const INTEGERS = ["i32", "i32", "u32", "u8", "i8", "u16", "i16", "i64", "u64"];
const TYPES = [...INTEGERS, "f32", "f64", "f64"];
const EDGES = [
  0, -0, 1, -1, 2, 7, 31, 32, 127, 128, 255, 256, -32768, 65535, 0.5, -1.5, 2.5, 1e-40, 16777217,
];
const FAR = [2 ** 31 - 1, -(2 ** 31), 2 ** 32 - 1, 2 ** 53, 2 ** 63, -1e30, Infinity, Number.NaN];

const typedArrayOf = (type: string) => `${{ i: "Int", u: "Uint", f: "Float" }[type[0]]}${type.slice(1)}Array`;

/** An expression of the type, over the variables `a`, `b` and `c`, whose types are `scope`. */
function expression(random: Random, type: string, scope: string[], depth: number): string {
  const part = (of = type) => expression(random, of, scope, depth - 1);
  const isFloat = type.startsWith("f");
  if (depth === 0) {
    const index = random.integer(4);
    return index === 3 ? `(<${type}>${random.pick([1, 2, 3, 100])})` : `(<${type}>${"abc"[index]})`;
  }
  const other = random.pick(TYPES);
  const condition = () => `(${part(other)} ${random.pick(["<", "<=", "==", "!==", ">"])} ${part(other)})`;
  const shifts = /i(8|16)/.test(type) ? ["<<", ">>"] : ["<<", ">>", ">>>"];
  const forms = [
    () => `(${part()} ${random.pick(["+", "-", "*", "/", "%"])} ${part()})`,
    () => `(${part()} ${random.pick(["+", "-", "*"])} ${part()})`,
    () => `(<${type}>${part(other)})`,
    () => `${type}(${condition()} ${random.pick(["&&", "||"])} !${part(other)})`,
    () => `(${condition()} ? ${part()} : ${part()})`,
    () => `${random.pick(["min", "max"])}<${type}>(${part()}, ${part()})`,
    () => `select<${type}>(-${part()}, abs<${type}>(${part()}), ${condition()})`,
    ...(isFloat
      ? [() => `${random.pick(["sqrt", "floor", "ceil", "trunc", "nearest"])}<${type}>(${part()})`]
      : [
          () => `(${part()} ${random.pick(["&", "|", "^", ...shifts])} ${part()})`,
          () => `(${part()} ${random.pick(shifts)} ~${part()})`,
        ]),
    ...(/[iu](32|64)/.test(type)
      ? [
          () => `${random.pick(["clz", "ctz", "popcnt"])}<${type}>(${part()})`,
          () => `${random.pick(["rotl", "rotr"])}<${type}>(${part()}, ${part()})`,
        ]
      : []),
  ];
  // Every step is named in its type, or the compiler would widen small integers to suit the place.
  return `same<${type}>(${random.pick(forms)()})`;
}

it("gives WebAssembly's bits, and its traps, for random programs over every number type", async () => {
  const random = new Random(Number(process.env.KERNEL_SEED ?? 1));
  const programs = Array.from({ length: 120 }, (_, index) => {
    const [type, ...scope] = Array.from({ length: 4 }, () => random.pick(TYPES));
    const [first, second] = [0, 1].map(() => expression(random, type, scope, 1 + random.integer(3)));
    const source = `export function case${index}(a: ${scope[0]}, b: ${scope[1]}, c: ${scope[2]}): ${type} {
      const cells = new ${index % 3 ? `StaticArray<${type}>` : typedArrayOf(type)}(2);
      let x = ${first};
      cells[1] = x${random.pick(["++", "--"])};
      cells[1] ${random.pick(["+=", "-=", "*="])} ${index % 2 ? second : second.replaceAll("same<", "<")};
      return ${random.pick(["cells[1]", "cells[1] + x", "++cells[1]"])};
    }`;
    return { scope, source };
  });
  const kernels = await kernelsOf(
    `function same<T>(x: T): T { return x; }\n${programs.map((p) => p.source).join("\n")}`,
  );
  const sides = (["wasm", "ts"] as const).map((backend) => selectBackend(kernels, { backend }));
  const draw = (type: string) => {
    const value = random.pick([
      random.pick(EDGES),
      random.pick(FAR),
      random.between(-9, 9),
      random.between(-5e9, 5e9),
    ]);
    return /[iu]64/.test(type)
      ? BigInt(Math.trunc(value % 1e30) || 0) * random.pick([1n, 0x10000001n])
      : value;
  };
  let finished = 0;
  for (const [index, { scope, source }] of programs.entries()) {
    for (let trial = 0; trial < 60; trial++) {
      const args = scope.map(draw);
      const [wasm, ts] = sides.map((side) => {
        try {
          return side[`case${index}`](...args);
        } catch {
          return "trap";
        }
      });
      if (wasm !== "trap") finished++;
      // The optimiser may drop a division whose result is not needed, and its trap with it.
      if (!Object.is(wasm, ts) && ts !== "trap") expect(ts, `${source}\nof ${args}`).toBe(wasm);
      if (ts === "trap" && wasm !== "trap") expect(source).toMatch(/ [/%] /);
    }
  }
  expect(finished).toBeGreaterThan(5000);
});

it("translates statements, classes, enums, arrays and the kit's own kernels", async () => {
  const kernels = await kernelsOf(`
    import { roll as die, seedDice } from "halyard/assembly/shared/dice";
    import * as torus from "halyard/assembly/grid/torus";
    enum Step { Still, North = 4, East }
    namespace rules { export let bonus = 3; export function twice(x: i32, by: i32 = 2): i32 { return x * by; } }
    class Purse {
      static made: i32 = 0;
      coins: u8 = 250;
      next: Purse | null = null;
      constructor(public rate: f32) { Purse.made++; }
      get worth(): f32 { return this.rate * this.coins; }
      set worth(value: f32) { this.coins = <u8>(value / this.rate); }
      add(more: u8): Purse { this.coins += more; return this; }
    }
    const TABLE: StaticArray<i32> = [3, -7, 11];
    export function purse(): f64 {
      const purse = new Purse(0.1).add(10);
      purse.next = new Purse(2);
      purse.next!.worth = 9;
      return <f64>purse.worth + purse.next!.coins + Purse.made;
    }
    export function flow(step: i32): i32 {
      let sum = 0;
      switch (step) {
        case Step.Still: sum += 1;
        case Step.North: { sum += 10; break; }
        default: sum = rules.twice(step) + rules.bonus++;
      }
      do { if (++sum % 2) continue; sum += TABLE[1] / 2; break; } while (true);
      return sum;
    }
    export function lists(): Int32Array {
      const stack: i32[] = [5, 1];
      const seen = new StaticArray<bool>(3);
      stack.push(10);
      seen[1] = stack.includes(1);
      const sorted = new Int32Array(4).fill(i32(seen[1]) + i32(seen[0]), 3);
      for (let at = 0; stack.length > 0; at++) sorted[at] = stack.pop();
      return sorted.sort().subarray(1);
    }
    export function borrowed(): i32 {
      const roll = 6, mapWidth = 1;
      seedDice(99);
      torus.setSize(5, 4);
      return torus.neighbour(0, torus.NORTH) * torus.mapWidth * mapWidth + i32(die(roll) < roll);
    }
    export function wave(x: f64): f64 { return JSMath.sin(x) + x ** 2 + reinterpret<i32>(<f32>x); }`);
  const { purse, flow, lists, borrowed, wave } = selectBackend(kernels, { backend: "verify" });
  expect(purse()).toBe(Math.fround(0.4) + 4 + 2);
  expect([0, 4, 5, 5].map((step) => flow(step))).toEqual([9, 9, 11, 13]);
  expect([...lists()]).toEqual([1, 5, 10]);
  expect(borrowed()).toBe(76);
  expect(wave(2)).toBe(Math.sin(2) + 4 + 2 ** 30);
});

it("takes reserved names and inlined members, and agrees on side effects, logs and the line of a trap", async () => {
  const kernels = await kernelsOf(`export function share(a: i32, b: i32): i32 { return a / b; }
    class Line { @inline constructor(public eval: i32) {} @inline get x(): i32 { return this.eval; } }
    function eval(arguments: i32): i32 { const Math = 3, $at = [arguments]; return Math * $at[0] * arguments; }
    export function named(x: i32): i32 { return eval(new Line(x).x); }
    export function counted(): f64 {
      const cells: StaticArray<f64> = [5, 7, 9];
      let at = 0;
      const was = cells[at++]++;
      return was * 100 + cells[0] * 10 + at;
    }
    export function flip(boards: Uint64Array): void { boards[0] = ~boards[0]; }
    export function byte(x: i32): i32 { const bytes = new Uint8Array(1); return (bytes[0] = x); }
    export function say(x: f32): void { console.log(x.toString()); }`);
  const { share, named, counted, flip, byte } = selectBackend(kernels, { backend: "verify" });
  expect(() => share(1, 0)).toThrow("mine.ts:1: divide by zero");
  expect([named(2), counted(), byte(300)]).toEqual([12, 782, 44]);
  const boards = BigUint64Array.of(1n);
  flip(boards);
  expect(boards[0]).toBe(2n ** 64n - 2n);
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  for (const backend of ["wasm", "ts"] as const) selectBackend(kernels, { backend }).say(0.1);
  expect(log.mock.calls).toEqual([["0.1"], ["0.1"]]);
  log.mockRestore();
});

it.each([
  ["return new Uint8ClampedArray(x).length;", "no Uint8ClampedArray"],
  ["const a = new Int32Array(1); a.set(new Float64Array(x)); return a[0];", "from f64 to i32"],
  ["return i32x4.extract_lane(i32x4.splat(x), 0);", "ASC_FEATURE_SIMD"],
  ["return load<i32>(x);", "load works on addresses"],
  ["return <i32>Math.exp(x);", "JSMath.exp"],
  ["return <i8>x >>> 1;", "cast to i32"],
  ["return x ** 3;", "JSMath.pow"],
  ["return new Map<i32, i32>().size;", "the ts backend has no"],
  ["return [x].map<i32>((y: i32) => y)[0];", "function values"],
])("refuses `%s` with its file and line", async (statement, reason) => {
  const { refusal } = await compile(`export function f(x: i32): i32 {\n${statement}\n}`);
  expect(refusal).toMatch(/^mine\.ts:2: /);
  expect(refusal).toContain(reason);
});
