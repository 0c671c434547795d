// Moves numbers and arrays in and out of a kernel module, so that both backends look the same from outside.
import {
  HEAP_TOP,
  type KernelHost,
  type KernelModule,
  type Members,
  type Signature,
  type ValueType,
} from "./kernel-module.js";
import { instantiate } from "./load-wasm.js";

export type Call = (...args: unknown[]) => unknown;

/** Stands for every class of typed array. */
export type Numbers = Float64Array;
type ArrayType = Exclude<ValueType, string>;

/** In AssemblyScript an object's size stands just before it, and a typed array is three words. */
const SIZE_OFFSET = -4;
const TYPED_ARRAY_BYTES = 12;

const RESULTS: Readonly<Record<string, (value: never) => unknown>> = {
  bool: (value: number): boolean => value !== 0,
  u32: (value: number): number => value >>> 0,
  u64: (value: bigint): bigint => BigInt.asUintN(64, value),
};

function classOf({ array }: ArrayType): Float64ArrayConstructor {
  return (globalThis as unknown as Record<string, Float64ArrayConstructor>)[array];
}

function hasArrays({ parameters = [], result }: Signature): boolean {
  return typeof result !== "string" || parameters.some(([, type]) => typeof type !== "string");
}

/** An array of the right class is itself, so that the caller sees what the kernel writes. Others are copied. */
function typedArguments(name: string, { parameters = [] }: Signature, args: unknown[]): unknown[] {
  return parameters.map(([parameter, type], index: number): unknown => {
    const arg = args[index];
    if (typeof type === "string" || arg instanceof classOf(type)) return arg;
    if (Array.isArray(arg) || ArrayBuffer.isView(arg)) return new (classOf(type))(arg as number[]);
    throw new TypeError(
      `${name}() takes an array as ${parameter}, but got ${arg === null ? arg : typeof arg}`,
    );
  });
}

/** A fresh instance of the module's JavaScript. */
export function bindTs(module: KernelModule, host: KernelHost, isChecked: boolean): Members {
  const create: KernelModule["createTs"] =
    isChecked && module.checked ? new Function(module.checked)() : module.createTs;
  const members = create(host) as Members;
  for (const [name, signature] of Object.entries(module.signatures)) {
    if (signature.parameters === undefined || !hasArrays(signature)) continue;
    const call = members[name] as Call;
    members[name] = (...args: unknown[]): unknown => {
      const given = typedArguments(name, signature, args);
      // What WebAssembly keeps is its own copy, which the caller cannot change later.
      const copies = new Map<Numbers, Numbers>();
      const own = given.map((arg: unknown): unknown => {
        if (!signature.keeps || !ArrayBuffer.isView(arg) || Object.values(members).includes(arg)) return arg;
        if (!copies.has(arg as Numbers)) copies.set(arg as Numbers, copyOf(arg as Numbers));
        return copies.get(arg as Numbers);
      });
      const result = call(...own);
      for (const [array, copy] of copies) array.set(copy);
      return typeof signature.result === "string" ? result : copyOf(result as Numbers);
    };
  }
  return members;
}

/** Not `slice`, which on a `Buffer` copies nothing. */
export function copyOf(array: Numbers): Numbers {
  return Object.getPrototypeOf(Float64Array.prototype).slice.call(array);
}

/** A fresh instance of the module's WebAssembly. */
export function bindWasm(module: KernelModule, host: KernelHost): Members {
  return new WasmBinding(module, host).members;
}

class WasmBinding {
  readonly members: Members;
  private readonly exports: Members & { memory: WebAssembly.Memory };
  private readonly signatures: [string, Signature][];
  private readonly heapTop: WebAssembly.Global;
  private readonly allocate: (bytes: number, classId: number) => number;
  private words: Uint32Array;
  /** The exported arrays, which as arguments need no copy. */
  private readonly addresses: WeakMap<object, number> = new WeakMap();
  /** What lies above this belongs to the last call, and the next one reuses it. Null if all must be kept. */
  private floor: number | null = null;

  constructor({ base64, signatures }: KernelModule, host: KernelHost) {
    this.exports = instantiate<Members>(base64, host);
    this.signatures = Object.entries(signatures);
    this.heapTop = this.exports[HEAP_TOP] as WebAssembly.Global;
    this.allocate = this.exports.__new as WasmBinding["allocate"];
    this.words = new Uint32Array(this.exports.memory.buffer);
    const properties = this.signatures.map(([name, signature]): [string, PropertyDescriptor] => {
      const { parameters, result, isFixed } = signature;
      if (parameters === undefined && !isFixed)
        return [name, { get: () => this.read(name, result), enumerable: true }];
      const value = isFixed ? this.read(name, result) : this.bind(name, signature);
      return [name, { value, enumerable: true, writable: true }];
    });
    this.members = Object.defineProperties({}, Object.fromEntries(properties));
  }

  private read(name: string, type: ValueType): unknown {
    const { value } = this.exports[name] as WebAssembly.Global;
    if (typeof type === "string") return RESULTS[type]?.(value as never) ?? value;
    const view = this.view(value, type);
    this.addresses.set(view, value);
    return view;
  }

  private bind(name: string, signature: Signature): Call {
    const call = this.exports[name] as Call;
    const lift = typeof signature.result === "string" ? RESULTS[signature.result] : undefined;
    const lifted = lift ? (...args: unknown[]): unknown => lift(call(...args) as never) : call;
    if (!signature.allocates && !hasArrays(signature)) return lifted;
    return (...args: unknown[]): unknown =>
      this.callWithArrays(lifted, signature, typedArguments(name, signature, args));
  }

  private callWithArrays(
    call: Call,
    { parameters = [], result, keeps }: Signature,
    given: unknown[],
  ): unknown {
    // Freed before a call and not after it, so that a call which the deadline stopped leaks nothing.
    const top: number = this.heapTop.value >>> 0;
    this.floor ??= top;
    // `reserve` counts on new memory being zeros.
    this.words.fill(0, this.floor / 4, top / 4);
    this.heapTop.value = this.floor;
    if (keeps) this.floor = null;
    const copied = new Map<Numbers, [address: number, type: ArrayType]>();
    try {
      const value = call(
        ...parameters.map(([, type], index: number): unknown => {
          const array = given[index] as Numbers;
          if (typeof type === "string") return array;
          const known = this.addresses.get(array) ?? copied.get(array)?.[0];
          if (known !== undefined) return known;
          copied.set(array, [this.lower(array, type), type]);
          return copied.get(array)?.[0];
        }),
      );
      for (const [array, [address, type]] of copied) array.set(this.view(address, type));
      return typeof result === "string" ? value : this.view(value as number, result).slice();
    } finally {
      this.noticeGrowth();
    }
  }

  /** Class ids are left 0: only the garbage collector and `instanceof` read them, and a kernel has neither. */
  private lower(array: Numbers, type: ArrayType): number {
    const { byteLength } = array;
    const data = this.allocate(byteLength, 0);
    const address = type.isStatic ? data : this.allocate(TYPED_ARRAY_BYTES, 0);
    this.noticeGrowth();
    if (!type.isStatic) this.words.set([data, data, byteLength], address >>> 2);
    this.view(address, type).set(array);
    return address;
  }

  private view(address: number, type: ArrayType): Numbers {
    this.noticeGrowth();
    const { words } = this;
    const start = type.isStatic ? address >>> 0 : words[(address >>> 2) + 1];
    const bytes = words[type.isStatic ? (address + SIZE_OFFSET) >>> 2 : (address >>> 2) + 2];
    const Type = classOf(type);
    return new Type(words.buffer as ArrayBuffer, start, bytes / Type.BYTES_PER_ELEMENT);
  }

  /** Growing the memory empties every view of it. */
  private noticeGrowth(): void {
    if (this.words.length > 0) return;
    this.words = new Uint32Array(this.exports.memory.buffer);
    for (const [name, { isFixed, result }] of this.signatures) {
      if (isFixed) this.members[name] = this.read(name, result);
    }
  }
}
