// The part of AssemblyScript's standard library that the `ts` backend has.
import type * as as from "assemblyscript";
import {
  ARRAY_CLASSES,
  bitsOf,
  convert,
  isFloat,
  isLong,
  type Kind,
  kindOf,
  literal,
  wrap,
} from "./numbers.js";

export interface ArrayShape {
  readonly family: "static" | "typed" | "growing";
  readonly element: Kind;
  /** The JavaScript class that stands for it. */
  readonly className: string;
}

export interface LibraryCall {
  readonly args: readonly string[];
  readonly kinds: readonly Kind[];
  readonly result: Kind;
  /** Stands for the call's file and line. */
  readonly place: string;
  readonly isChecked: boolean;
}

/** IEEE 754 fixes the results of these, so every library agrees on them. */
const EXACT_MATH: RegExp =
  /^(?:builtins\/|math\/NativeMathf?\.)(abs|min|max|sqrt|floor|ceil|trunc|round|sign)$/;
const SHARED_METHODS: ReadonlySet<string> = new Set(
  "fill slice copyWithin indexOf lastIndexOf includes reverse subarray set push".split(" "),
);

export function shapeOf(type: as.Type): ArrayShape | null {
  const name = /^~lib\/(?:staticarray|typedarray|array)\/(\w+)/.exec(
    type.getClass()?.internalName ?? "",
  )?.[1];
  // AssemblyScript clamps a plain store, but not `fill`, and `+=` only at times.
  if (name === undefined || name === "Uint8ClampedArray") return null;
  const element = kindOf((type.getClass() as as.Class).getArrayValueType());
  if (name === "Array") return { family: "growing", element, className: name };
  const family = name === "StaticArray" ? "static" : "typed";
  return { family, element, className: ARRAY_CLASSES[element] ?? "Array" };
}

export function isText(type: as.Type): boolean {
  return type.getClass()?.internalName === "~lib/string/String";
}

/** Arrays hold a `bool` as a number. */
export function stored(value: string, { element }: ArrayShape): string {
  return element === "bool" ? `(+${value})` : value;
}

export function newArray({ className, element }: ArrayShape, length: string): string {
  const zero = literal(0, element === "bool" ? "u8" : element);
  return className === "Array" ? `new Array(${length}).fill(${zero})` : `new ${className}(${length})`;
}

/** A number as AssemblyScript prints it. */
export function asText(value: string, kind: Kind): string {
  if (kind === "f32") return `$floatText($shortest(${value}))`;
  return isFloat(kind) ? `$floatText(${value})` : `String(${value})`;
}

/** Null for a method that is missing or differs. */
export function callMethod(array: string, shape: ArrayShape, name: string, call: LibraryCall): string | null {
  const args = call.args.map((arg: string, index: number): string =>
    call.kinds[index] === "bool" ? stored(arg, shape) : arg,
  );
  if (name === "pop")
    return convert(`$pop(${array}, ${call.place})`, call.result === "bool" ? "u8" : call.result, call.result);
  const isNumericSort = name === "sort" && args.length === 0 && shape.className !== "Array";
  return SHARED_METHODS.has(name) || isNumericSort ? `${array}.${name}(${args.join(", ")})` : null;
}

/** `name` is a function's path within the library. Null for one that is missing or differs. */
export function callFunction(
  name: string,
  { args, kinds, result, place, isChecked }: LibraryCall,
): string | null {
  const [first, second] = args;
  const list = args.join(", ");
  const exact = EXACT_MATH.exec(name)?.[1];
  if (exact !== undefined && result !== "bool") {
    if (isFloat(result))
      return exact === "sqrt" ? wrap(`Math.sqrt(${list})`, result) : `Math.${exact}(${list})`;
    if (!/abs|min|max/.test(exact)) return first;
    const text = isLong(result) ? `$${exact}64(${list})` : `Math.${exact}(${list})`;
    return exact === "abs" ? wrap(text, result) : text;
  }
  if (/^bindings\/dom\/Math\.(?!random)/.test(name)) return `${name.slice("bindings/dom/".length)}(${list})`;
  if (/^console\/console\.(log|debug|info|warn|error)$/.test(name)) return `$host.log(${first ?? '""'})`;
  const builtin = /^(?:builtins|number)\/(.*)/.exec(name)?.[1] ?? "";
  // A cast has converted its argument already.
  if (/^([iuf]\d+|[iu]size|bool|unchecked|inline\.always)$/.test(builtin)) return first;
  if (/^(clz|ctz|popcnt|rotl|rotr)$/.test(builtin) && bitsOf(result) >= 32) {
    const text = `$${builtin}${bitsOf(result)}(${list})`;
    return builtin.startsWith("rot") ? wrap(text, result) : text;
  }
  switch (builtin) {
    case "select":
      return /^\w+$/.test(first + second) ? `(${args[2]} ? ${first} : ${second})` : `$select(${list})`;
    case "nearest":
      return isFloat(result) ? `$nearest(${first})` : first;
    case "copysign":
      return `$copysign(${list})`;
    case "isNaN":
    case "isFinite":
      return `Number.${builtin}(${first})`;
    case "reinterpret": {
      const [from, to] = [kinds[0], result].map((kind: Kind): string =>
        ARRAY_CLASSES[kind].replace("Array", ""),
      );
      return `($bits.set${from}(0, ${first}), $bits.get${to}(0))`;
    }
    case "assert":
      return isChecked ? `(${first} || $fail(${second ?? '"assertion failed"'}, ${place}))` : first;
    case "unreachable":
      return `$trap("unreachable", ${place})`;
    default:
      return null;
  }
}

/** The functions of `assembly/shared/memory.ts`, which WebAssembly does with addresses. */
export function callMemory(
  name: string,
  shape: ArrayShape,
  { args, place, isChecked }: LibraryCall,
): string | null {
  const span = (array: string, start: string, length: string): string =>
    isChecked ? `$span(${array}, ${start}, ${length}, ${place})` : array;
  if (name === "reserve")
    return shape.className === "Array"
      ? newArray(shape, args[0])
      : `$reserve(${shape.className}, ${args[0]})`;
  if (name === "fillBytes") {
    const [array, length, byte] = args;
    if (byte !== "0" && (byte !== "255" || isFloat(shape.element))) return null;
    const value = literal(byte === "0" ? 0 : -1, isLong(shape.element) ? "i64" : "i32");
    return `((array, length) => ${span("array", "0", "length")}.fill(${value}, 0, length))(${array}, ${length})`;
  }
  if (name !== "copy" || shape.className === "Array") return null;
  if (!isChecked) return `$copy(${args.join(", ")})`;
  const checked = `$copy(${span("to", "at", "length")}, at, ${span("from", "start", "length")}, start, length)`;
  return `((to, at, from, start, length) => ${checked})(${args.join(", ")})`;
}

export function whyRefused(name: string): string {
  const math = /^math\/NativeMathf?\.(\w+)/.exec(name)?.[1];
  if (math !== undefined)
    return `Math.${math} differs between the backends; JSMath.${math} is the same on both`;
  const short = name.replace(/^.*\//, "");
  if (/^(load|store|changetype|memory\.|heap\.|__)/.test(short)) {
    return `${short} works on addresses, which the ts backend lacks; use arrays, or guard it with ASC_FEATURE_SIMD`;
  }
  return `the ts backend has no ${short}`;
}
