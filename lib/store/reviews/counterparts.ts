import { trials } from '@/db/schema'
import type { JobPlan, TrialPlan } from '@/lib/domain/job/plan'
import { counterpartId } from '@/lib/domain/job/rescore'
import type { TrialState } from '@/lib/domain/trial/trial'
import { originOf } from '@/lib/results/compare/same-trials'

const { id, agent, task, attempt, carried_from } = trials
export const COUNTERPART_COLUMNS = { id, agent, task, attempt, carried_from }

export type Counterpart = TrialPlan & Pick<TrialState, 'carried_from'>

/**
 * Each of an original's Trials with its copy in `job`, where that has one. A Job that was published or imported has
 * other ids, so there only the origin tells. 0.1.0 stored no origin, so there only the id does.
 */
export function pairCounterparts<Trial extends Counterpart>(
  job: JobPlan,
  originals: readonly Trial[],
  copies: readonly Trial[],
): [original: Trial, copy: Trial][] {
  const found = new Map(
    copies.flatMap((copy) => [copy.id, originOf(copy)].map((key) => [key, copy] as const)),
  )
  return originals.flatMap((original): [Trial, Trial][] => {
    const copy = found.get(originOf(original)) ?? found.get(counterpartId(job, original))
    return copy ? [[original, copy]] : []
  })
}
