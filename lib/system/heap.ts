import { setFlagsFromString } from 'node:v8'

/** For a process that we start. V8 would let its young generation take 48 MB. */
export const SMALL_YOUNG_GENERATION = '--max-semi-space-size=4'

/** Where memory is plentiful, V8 waits to collect until the heap is four times what is in use. */
export function collectEarly(): void {
  setFlagsFromString('--heap-growing-percent=30')
}

/** For a process that has started already, whose limit can no longer be set. */
export function holdYoungGeneration(): void {
  setFlagsFromString('--semi-space-growth-factor=1')
}
