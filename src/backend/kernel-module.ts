/** A number type's name or `void`; or an array, by its JavaScript class. */
export type ValueType = string | { readonly array: string; readonly isStatic: boolean };

/** An exported function or, without `parameters`, an exported variable. */
export interface Signature {
  readonly parameters?: readonly (readonly [name: string, type: ValueType])[];
  readonly result: ValueType;
  /** A variable that is `const`. */
  readonly isFixed?: boolean;
  readonly allocates?: boolean;
  /** The function can store a reference where it outlives the call. */
  readonly keeps?: boolean;
}

/** What a kernel needs of the world. A `place` is a file and a line. */
export interface KernelHost {
  log(text: string): void;
  /** For what stops WebAssembly too: a `throw`, or a division by zero. */
  trap(message: string, place: string): never;
  /** For what only `verify` looks for: a failed assertion, or an index out of bounds. */
  fail(message: string, place: string): never;
}

export type Members = Record<string, unknown>;

/** What the build makes of an AssemblyScript file. Pass it to `selectBackend`; its fields are the kit's own. */
export interface KernelModule<Exports extends object = object> {
  readonly base64: string;
  readonly signatures: Readonly<Record<string, Signature>>;
  createTs(host: KernelHost): Exports;
  /**
   * The body of a function that returns a `createTs` with checks. As text it costs little at start-up.
   * Undefined where a bundler has dropped `CHECKS_LABEL`.
   */
  readonly checked: string | undefined;
}

export const CHECKS_LABEL = "CHECKS";

/** The exported global that holds the end of what the stub runtime has handed out. */
export const HEAP_TOP = "__heapTop";
