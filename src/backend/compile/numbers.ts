// AssemblyScript's numbers in JavaScript. Every value is kept within its type's range, a `bool` is a
// boolean, and 64-bit integers are bigints. Each function returns text that needs no brackets around it.
import type * as as from "assemblyscript";
import { TypeKind } from "./typed-program.js";

/** A number type's name, `void` or `reference`. */
export type Kind = string;

const ALIASES: Readonly<Record<string, Kind>> = { isize: "i32", usize: "u32" };

export const ARRAY_CLASSES: Readonly<Record<Kind, string>> = {
  bool: "Uint8Array",
  i8: "Int8Array",
  u8: "Uint8Array",
  i16: "Int16Array",
  u16: "Uint16Array",
  i32: "Int32Array",
  u32: "Uint32Array",
  i64: "BigInt64Array",
  u64: "BigUint64Array",
  f32: "Float32Array",
  f64: "Float64Array",
};

/** A place in the source is the number `line * MAX_FILES + file`, since every bounds check carries one. */
export const MAX_FILES = 1000;

/** A product with a smaller factor is exact in a double. */
const SMALL_FACTOR: RegExp = /^\d{1,6}$/;

export function kindOf(type: as.Type): Kind {
  if (type.isReference) return "reference";
  const name = String(TypeKind[type.kind]).toLowerCase();
  return ALIASES[name] ?? name;
}

export function isFloat(kind: Kind): boolean {
  return kind === "f32" || kind === "f64";
}

export function isLong(kind: Kind): boolean {
  return kind === "i64" || kind === "u64";
}

export function bitsOf(kind: Kind): number {
  return Number(kind.slice(1));
}

function isSigned(kind: Kind): boolean {
  return kind.startsWith("i");
}

export function literal(value: number | bigint, kind: Kind): string {
  if (kind === "reference") return "null";
  if (kind === "bool") return String(value !== 0);
  const text = Object.is(value, -0) ? "-0" : `${value}${isLong(kind) ? "n" : ""}`;
  return text.startsWith("-") ? `(${text})` : text;
}

/** Brings the result of JavaScript's arithmetic back into the type. */
export function wrap(text: string, kind: Kind): string {
  const bits = bitsOf(kind);
  if (kind === "f64") return `(${text})`;
  if (kind === "f32") return `Math.fround(${text})`;
  if (bits === 64) return `BigInt.as${isSigned(kind) ? "Int" : "Uint"}N(64, ${text})`;
  if (bits === 32) return `((${text}) ${isSigned(kind) ? "|" : ">>>"} 0)`;
  return isSigned(kind) ? `((${text}) << ${32 - bits} >> ${32 - bits})` : `((${text}) & ${2 ** bits - 1})`;
}

export function convert(text: string, from: Kind, to: Kind): string {
  if (from === to || to === "void" || to === "reference") return text;
  if (to === "bool") return `(!!${text})`;
  if (from === "bool") return isLong(to) ? `BigInt(${text})` : `(+${text})`;
  if (to === "f64") return isLong(from) ? `Number(${text})` : text;
  if (to === "f32") return wrap(isLong(from) ? `$roundToOdd(${text})` : text, to);
  if (isFloat(from)) {
    const whole = (isSigned(to) ? "i" : "u") + Math.max(bitsOf(to), 32);
    return convert(`$to_${whole}(${text})`, whole, to);
  }
  if (isLong(from) && !isLong(to)) return wrap(`Number(BigInt.asIntN(32, ${text}))`, to);
  const widened = isLong(to) && !isLong(from) ? `BigInt(${text})` : text;
  const fits = bitsOf(from) < bitsOf(to) && (isSigned(to) || !isSigned(from));
  return fits ? widened : wrap(widened, to);
}

/** Null for an operation that has no exact counterpart. `place` is for a trap. */
export function operate(
  left: string,
  operator: string,
  right: string,
  kind: Kind,
  place: string,
): string | null {
  const plain = `${left} ${operator} ${right}`;
  if (kind === "bool") return "&|^".includes(operator) ? `((${plain}) !== 0)` : null;
  if (operator === "**") {
    return /^2n?$/.test(right) ? `(($) => ${operate("$", "*", "$", kind, place)})(${left})` : null;
  }
  if (isFloat(kind)) return wrap(plain, kind);
  if ("&|^".includes(operator)) return kind === "u32" ? wrap(plain, kind) : `(${plain})`;
  if (/<<|>>/.test(operator)) return shift(left, operator, right, kind);
  if (operator === "/" || operator === "%") {
    if (/^[1-9]\d*n?$/.test(right)) return wrap(plain, kind);
    const canOverflow = operator === "/" && isSigned(kind) && bitsOf(kind) >= 32;
    if (canOverflow) return `$divide_${kind}(${left}, ${right}, ${place})`;
    return wrap(`${left} ${operator} (${right} || $trap("divide by zero", ${place}))`, kind);
  }
  if (operator === "*" && bitsOf(kind) === 32 && !SMALL_FACTOR.test(left) && !SMALL_FACTOR.test(right)) {
    return convert(`Math.imul(${left}, ${right})`, "i32", kind);
  }
  return wrap(plain, kind);
}

function shift(value: string, operator: string, count: string, kind: Kind): string | null {
  const bits = bitsOf(kind);
  const by = bits === 32 ? count : `(${count} & ${literal(bits - 1, kind)})`;
  if (operator === "<<") return kind === "i32" ? `(${value} << ${by})` : wrap(`${value} << ${by}`, kind);
  if (operator === ">>" && isSigned(kind)) return `(${value} >> ${by})`;
  if (bits === 64) return wrap(`BigInt.asUintN(64, ${value}) >> ${by}`, kind);
  // AssemblyScript leaves stray high bits in the result of >>> on an i8 or i16.
  return bits < 32 && isSigned(kind) ? null : convert(`(${value} >>> ${by})`, "u32", kind);
}

/** What translated code may call. A module gets those that it names. `$host` is a `KernelHost`. */
export const HELPERS: Readonly<Record<string, string>> = {
  $at: `(array, index, place) => index >= 0 && index < array.length ? index
    : $fail("index " + index + " is outside an array of " + array.length, place)`,
  $span: `(array, start, length, place) => start >= 0 && length >= 0 && start + length <= array.length ? array
    : $fail(length + " elements from " + start + " are outside an array of " + array.length, place)`,
  // Arrays share blocks, since asking the system for each of two hundred delayed a bot's first answer by milliseconds.
  $reserve: `((block, used) => (Type, length) => { const bytes = length * Type.BYTES_PER_ELEMENT + 7 & -8;
    if (length > 2 ** 20 / Type.BYTES_PER_ELEMENT) return new Type(length);
    if (used + bytes > block.byteLength) {
      block = new ArrayBuffer(Math.min(2 * (block.byteLength + bytes), 2 ** 22)); used = 0; }
    const array = new Type(block, used, length); used += bytes; return array; })(new ArrayBuffer(0), 0)`,
  $copy: "(to, at, from, start, length) => to.set(from.subarray(start, start + length), at)",
  $pop: '(array, place) => array.length > 0 ? array.pop() : $trap("Array is empty", place)',
  $divide_i32: `(a, b, place) => b === 0 || (b === -1 && a === -0x80000000)
    ? $trap("divide by zero, or overflow", place) : a / b | 0`,
  $divide_i64: `(a, b, place) => b === 0n || (b === -1n && a === -(2n ** 63n))
    ? $trap("divide by zero, or overflow", place) : a / b`,
  $trap: "(message, place) => $host.trap(message, $where(place))",
  $fail: "(message, place) => $host.fail(message, $where(place))",
  $where: `(place) => $files[place % ${MAX_FILES}] + ":" + Math.floor(place / ${MAX_FILES})`,
  $to_i32: "(x) => x >= 0x7fffffff ? 0x7fffffff : x <= -0x80000000 ? -0x80000000 : x | 0",
  $to_u32: "(x) => x >= 0xffffffff ? 0xffffffff : x > 0 ? x >>> 0 : 0",
  $to_i64: "(x) => x >= 2 ** 63 ? 2n ** 63n - 1n : BigInt(Math.trunc(Math.max(x, -(2 ** 63))) || 0)",
  $to_u64: "(x) => x >= 2 ** 64 ? 2n ** 64n - 1n : x > 0 ? BigInt(Math.trunc(x)) : 0n",
  // Rounding to a double and then to a float would round twice.
  $roundToOdd: "(x) => Number(x < 2n ** 53n && x > -(2n ** 53n) || !(x & 4095n) ? x : x & ~4095n | 2048n)",
  $nearest: "(x) => Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x)",
  $copysign: "(x, y) => y < 0 || Object.is(y, -0) ? -Math.abs(x) : Math.abs(x)",
  $select: "(a, b, isFirst) => isFirst ? a : b",
  $min64: "(a, b) => a < b ? a : b",
  $max64: "(a, b) => a > b ? a : b",
  $abs64: "(x) => x < 0n ? -x : x",
  $clz64: "(x) => x === 0n ? 64n : BigInt(64 - BigInt.asUintN(64, x).toString(2).length)",
  $ctz64: "(x) => x === 0n ? 64n : BigInt((x & -x).toString(2).length - 1)",
  $popcnt64: '(x) => BigInt(BigInt.asUintN(64, x).toString(2).replaceAll("0", "").length)',
  $rotl64: "(x, by) => x << (by & 63n) | BigInt.asUintN(64, x) >> (-by & 63n)",
  $rotr64: "(x, by) => x << (-by & 63n) | BigInt.asUintN(64, x) >> (by & 63n)",
  $clz32: "Math.clz32",
  $ctz32: "(x) => 32 - Math.clz32(~x & (x - 1))",
  $popcnt32: `(x) => { x = x - (x >>> 1 & 0x55555555) | 0; x = (x & 0x33333333) + (x >>> 2 & 0x33333333);
    return Math.imul(x + (x >>> 4) & 0x0f0f0f0f, 0x01010101) >>> 24; }`,
  $rotl32: "(x, by) => x << by | x >>> -by",
  $rotr32: "(x, by) => x >>> by | x << -by",
  $floatText: "(x) => Number.isInteger(x) && Math.abs(x) < 1e21 ? x.toFixed(1) : String(x)",
  $shortest: `(x) => { for (let digits = 1; digits <= 9; digits++) {
    if (Math.fround(+x.toPrecision(digits)) === x) return +x.toPrecision(digits); } return x; }`,
  $bits: "new DataView(new ArrayBuffer(8))",
};
