// On the `ts` backend, `reserve`, `fillBytes` and `copy` become the typed arrays' own operations.
// The other functions are for SIMD blocks.

/** Room for a vector's loads and stores to run past either end of a buffer. */
const MARGIN: usize = 64;

/** An array of zeros, whose pages cost nothing until they are used. */
export function reserve<T>(length: i32): StaticArray<T> {
  const bytes = <usize>length * sizeof<T>();
  return arrayAt<T>(heap.alloc(bytes + 2 * MARGIN) + MARGIN, bytes);
}

/** An array's size stands in the word before it. */
export function arrayAt<T>(address: usize, bytes: usize): StaticArray<T> {
  store<usize>(address - sizeof<usize>(), bytes);
  return changetype<StaticArray<T>>(address);
}

export function addressOf<T>(buffer: StaticArray<T>, index: i32): usize {
  return changetype<usize>(buffer) + <usize>index * sizeof<T>();
}

export function loadVector<T>(buffer: StaticArray<T>, index: i32): v128 {
  return v128.load(inline.always(addressOf<T>(buffer, index)));
}

export function storeVector<T>(buffer: StaticArray<T>, index: i32, vector: v128): void {
  v128.store(inline.always(addressOf<T>(buffer, index)), vector);
}

/** Sets every byte of the first `length` elements: 0 makes zeros, and 0xff makes integers -1. */
export function fillBytes<T>(buffer: StaticArray<T>, length: i32, byte: u8): void {
  memory.fill(changetype<usize>(buffer), byte, <usize>length * sizeof<T>());
}

/** The two stretches may overlap. */
export function copy<T>(to: StaticArray<T>, at: i32, from: StaticArray<T>, start: i32, length: i32): void {
  memory.copy(addressOf<T>(to, at), addressOf<T>(from, start), <usize>length * sizeof<T>());
}
