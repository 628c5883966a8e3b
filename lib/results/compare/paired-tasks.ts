import { taskMeans } from '../agent-result'
import type { Pairing } from './pairing'
import { withoutSameTrials } from './same-trials'
import { compareNames, taskKeys, type TaskMatching } from './shared-tasks'
import type { ComparedTask } from '../schemas/comparison'

/** A Task that has a value on both sides. Its name may differ between them. */
export interface PairedTask {
  candidate: { task: ComparedTask; mean: number }
  baseline: { task: ComparedTask; mean: number }
}

interface PairedTasks {
  paired: PairedTask[]
  /** The names of the Tasks that the other side lacks, or has under another pin. */
  unmatched: string[]
  /** The names of the Tasks that both have, but that lack a value on one side or both. */
  unvalued: string[]
  /** How many Tasks have only the same Trials on both sides. They are in none of the lists. */
  same: number
  /** The two sides, with no Trial on both. */
  distinct: Pairing
}

export function pairTasks(pairing: Pairing, matching: TaskMatching): PairedTasks {
  const { distinct, same: sameTasks } = withoutSameTrials(pairing, matching)
  const { candidate, baseline } = distinct
  let same = 0
  const keyOf = taskKeys([candidate.job, baseline.job], matching)
  const unseen = new Map(baseline.job.tasks.map((task) => [keyOf(task), task]))
  const ours = taskMeans(candidate.trials)
  const theirs = taskMeans(baseline.trials)
  const paired: PairedTask[] = []
  const unmatched = new Set<string>()
  const unvalued: string[] = []
  for (const task of candidate.job.tasks) {
    const other = unseen.get(keyOf(task))
    unseen.delete(keyOf(task))
    const [mean, otherMean] = [ours.get(task.name), other && theirs.get(other.name)]
    if (!other) unmatched.add(task.name)
    else if (sameTasks.has(task.name)) same += 1
    else if (mean === undefined || otherMean === undefined) unvalued.push(task.name)
    else paired.push({ candidate: { task, mean }, baseline: { task: other, mean: otherMean } })
  }
  for (const { name } of unseen.values()) unmatched.add(name)
  return {
    paired,
    unmatched: [...unmatched].sort(compareNames),
    unvalued: unvalued.sort(compareNames),
    same,
    distinct,
  }
}
