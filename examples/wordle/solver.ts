import type { HarnessContext, HarnessResult } from 'trialbook'
import type { Observation } from './environment'
import { fitsClues, markGuess } from './rules'
import { WORDS } from './words'

/** The candidate whose marks would sort the others into the most groups. */
export function bestGuess(candidates: readonly string[]): string | undefined {
  const groups = candidates.map(
    (word) => new Set(candidates.map((other) => markGuess(word, other).join())).size,
  )
  return candidates[groups.indexOf(Math.max(...groups))]
}

/** A custom Harness: any code can play, as long as it acts through the Environment that it is given. */
export async function solve({ environment }: HarnessContext<Observation>): Promise<HarnessResult> {
  while (!environment.done) {
    const { board } = environment.observation
    const word = board.length === 0 ? 'slate' : bestGuess(WORDS.filter((each) => fitsClues(each, board)))
    if (!word) return { output: 'No word that I know fits.', metadata: { stop_reason: 'agent_finished' } }
    await environment.step('guess', { word })
  }
  return {
    output: environment.observation.board.at(-1)?.word,
    metadata: { stop_reason: 'environment_terminated' },
  }
}
