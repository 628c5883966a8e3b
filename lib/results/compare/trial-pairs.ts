import { groupBy } from '../group'
import type { ComparedTrial } from '../schemas/comparison'
import type { Pairing } from './pairing'
import { originOf } from './same-trials'
import { taskKeys, type TaskMatching } from './shared-tasks'

export interface TrialPairs {
  /** The candidate's Task and Trial, and the baseline's Trial. */
  pairs: { task: string; trial_id: string; rival_id: string }[]
  shared_tasks: number
}

/**
 * One pair for each Task that both sides have, scored or not: each side's first attempt that can be read. So people
 * and a judge are shown the same pairs. A Trial is never set against its own copy.
 */
export function pairTrials(
  { candidate, baseline }: Pairing,
  matching: TaskMatching,
  readable: ReadonlySet<string>,
): TrialPairs {
  const keyOf = taskKeys([candidate.job, baseline.job], matching)
  const [ours, theirs] = [candidate, baseline].map(({ job, trials }) => {
    const attempts = groupBy(
      trials.filter(({ id }) => readable.has(id)),
      ({ task }) => task,
    )
    return new Map<string, ComparedTrial[]>(
      job.tasks.map((task) => [keyOf(task), attempts.get(task.name) ?? []]),
    )
  })
  const shared = [...ours!].filter(([key]) => theirs!.has(key))
  const pairs = shared.flatMap(([key, [own]]) => {
    const rival = own && theirs!.get(key)!.find((other) => originOf(other) !== originOf(own))
    return rival ? { task: own.task, trial_id: own.id, rival_id: rival.id } : []
  })
  return { pairs, shared_tasks: shared.length }
}
