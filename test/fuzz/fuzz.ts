import fc from 'fast-check'
import { expect } from 'vitest'

/** `TRIALBOOK_FUZZ=20` makes twenty times the runs, from the seed 20. */
const SCALE = Number(process.env.TRIALBOOK_FUZZ ?? 1)

/** It only catches a hang. */
export const FUZZ_TIMEOUT = 600_000 * SCALE

interface Attempt {
  /** What was done to the sound input, in words. */
  changes: string
  /** Gives a word for what came of it, and throws if that is not allowed. */
  run(): Promise<string> | string
}

function describeFault(error: Error): string {
  const cause = error.cause instanceof Error ? error.cause : error
  const place = /\/((?:lib|app|db|test)\/[^\s)]+)/.exec(error.stack?.replace(error.message, '') ?? '')?.[1]
  return `${cause.message.slice(0, 300)} (${place})`
}

/** Goes on after a fault, so that one long run shows them all. Gives how often each outcome came. */
export async function fuzz<Input>(
  name: string,
  inputs: fc.Arbitrary<Input>,
  runs: number,
  prepare: (input: Input) => Attempt | Promise<Attempt>,
  always: Input[] = [],
) {
  const seed = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) | 0, SCALE)
  const outcomes: Record<string, number> = {}
  const faults: string[] = []
  for (const input of [...always, ...fc.sample(inputs, { seed, numRuns: runs * SCALE })]) {
    const { changes, run } = await prepare(input)
    try {
      const outcome = await run()
      outcomes[outcome] = (outcomes[outcome] ?? 0) + 1
    } catch (error) {
      faults.push(`${describeFault(error as Error)} after ${changes}`)
    }
  }
  if (SCALE > 1) console.log(name, JSON.stringify({ ...outcomes, faults: faults.length }), ...faults)
  if (faults.length > 0) expect.soft(faults.join('\n'), name).toBe('')
  return outcomes
}
