import { loadWasm, selectBackend } from "halyard";
import { afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { separately } from "../../src/backend/select-backend.js";
import { BackendMismatch } from "../../src/core/errors.js";
import { type AnyKernels, kernelsOf } from "./support.js";

const SOURCE = `export const state = new Int32Array(4);
export let calls: u32 = 0;
let kept = new Float64Array(0);
export function at(values: Int32Array, index: i32): i32 { return values[index]; }
export function positive(x: i32): void { assert(x > 0, "x must be positive"); }
export function refuse(): void { calls--; throw new Error("no"); }
export function step(by: i32): bool { state[0] += by; return state[0] > 2; }
export function double(to: StaticArray<f64>, from: StaticArray<f64>): void {
  for (let index = 0; index < to.length; index++) { to[index] += 1; to[index] += from[index]; }
}
export function bump(values: Int32Array): i32 { values[1]++; return state[1]; }
export function zeros(length: i32): Uint8Array { const made = new Uint8Array(length); made[0]++; return made; }
export function keep(values: Float64Array): void { kept = values; }
export function recall(): Float64Array { return kept; }
export function pages(): i32 { return ASC_FEATURE_SIMD ? memory.size() : 0; }
export function say(x: f64): void { console.log(\`x is \${x}, or \` + i32(x).toString()); }
export function differ(values: Int32Array): void { values[1] = i32(ASC_FEATURE_SIMD); }
export function drift(): void { state[3] = i32(ASC_FEATURE_SIMD); }
import { reserve } from "halyard/assembly/shared/memory";
export function scratch(): i32 { const cells = reserve<i32>(50); return ++cells[20]; }`;

let kernels: AnyKernels;
const open = (backend: "wasm" | "ts" | "verify") => selectBackend(separately(kernels), { backend });

beforeAll(async () => {
  kernels = await kernelsOf(SOURCE);
});
afterEach(() => void vi.restoreAllMocks());

describe.each(["wasm", "ts", "verify"] as const)("on %s", (backend) => {
  it("an array of the right type gets what the kernel writes, and any other is only read", () => {
    const { double, at } = open(backend);
    const [own, plain] = [Float64Array.of(9, 1, 2).subarray(1), [1, 2]];
    double(own, [10, 20]);
    double(plain, own);
    expect([[...own], plain]).toEqual([
      [12, 23],
      [1, 2],
    ]);
    double(own, own);
    expect([...own]).toEqual([26, 48]);
    expect(at(Float64Array.of(1, -2.5), 1)).toBe(-2);
    expect(() => at(undefined, 0)).toThrow("at() takes an array as values, but got undefined");
  });

  it("exported arrays are the kernel's own, also after its memory has grown", () => {
    const mine = open(backend);
    expect(mine.step(2)).toBe(false);
    const saved = mine.state.slice();
    expect(mine.zeros(3e6)).toHaveLength(3e6);
    expect([mine.step(1), mine.bump(mine.state)]).toEqual([true, 1]);
    mine.state.set(saved);
    expect(mine.step(0)).toBe(false);
  });

  it("what a kernel keeps survives later calls, and is no longer the caller's", () => {
    const mine = open(backend);
    const values = Float64Array.of(1, 2);
    mine.keep(values);
    values.fill(7);
    mine.recall().fill(8);
    for (let call = 0; call < 3; call++) expect([...mine.zeros(2)]).toEqual([1, 0]);
    expect([mine.scratch(), mine.scratch()]).toEqual([1, 1]);
    expect([...mine.recall()]).toEqual([1, 2]);
  });

  it("logs once, and names the line of a throw", () => {
    const log = vi.spyOn(console, "log").mockImplementation(() => {});
    const mine = open(backend);
    mine.say(3);
    expect(log.mock.calls).toEqual([["x is 3.0, or 3"]]);
    expect(() => mine.refuse()).toThrow("mine.ts:6: no");
    mine.step(0);
    expect(mine.calls).toBe(2 ** 32 - 1);
  });
});

it("memory stays flat over many calls that allocate", () => {
  const { zeros, at, pages } = open("wasm");
  const call = () => at(zeros(1000), 0);
  call();
  const before = pages();
  for (let count = 0; count < 20_000; count++) call();
  expect(pages()).toBe(before);
});

it("verify alone checks bounds and assertions, and names the line", () => {
  const { at, positive } = open("verify");
  expect(() => at([1, 2], 2)).toThrow(new BackendMismatch("mine.ts:4: index 2 is outside an array of 2"));
  expect(() => positive(0)).toThrow(new BackendMismatch("mine.ts:5: x must be positive"));
  for (const backend of ["wasm", "ts"] as const) expect(open(backend).positive(0)).toBeUndefined();
});

it("verify compares array arguments and exported arrays", () => {
  expect(() => open("verify").differ(new Int32Array(2))).toThrow(
    "differ(), in values[1]: wasm gave 1, ts gave 0",
  );
  expect(() => open("verify").drift()).toThrow("drift(), in state[3]: wasm gave 1, ts gave 0");
});

it("a module has one instance for each backend, and loadWasm makes fresh ones", () => {
  selectBackend(kernels, { backend: "wasm" }).step(5);
  expect(selectBackend(kernels, { backend: "wasm" }).state[0]).toBe(5);
  expect(loadWasm<{ step(by: number): number }>(kernels.base64).step(0)).toBe(0);
});
