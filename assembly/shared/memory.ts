/** Room for a vector's loads and stores to run past either end of a buffer. */
const MARGIN: usize = 64;

/** A buffer that lasts as long as the instance. Its pages cost nothing until they are used. */
export function reserve<T>(length: i32): StaticArray<T> {
  return changetype<StaticArray<T>>(heap.alloc(<usize>length * sizeof<T>() + 2 * MARGIN) + MARGIN);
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
