import { setFlagsFromString } from 'node:v8'

/** Where memory is plentiful, V8 waits to collect until the heap is four times what is in use. */
const COLLECT_EARLY = '--heap-growing-percent=30'

/** For a process that we start. V8 would let its young generation take 48 MB. */
export const SMALL_HEAP_FLAGS = [COLLECT_EARLY, '--max-semi-space-size=4']

/** For the command's own process, whose flags we do not choose. It saves a run about 50 MB. */
export function keepHeapSmall(): void {
  setFlagsFromString(COLLECT_EARLY)
  setFlagsFromString('--semi-space-growth-factor=1')
}
