import type { TaskOrder } from '@/lib/domain/trial/filter'
import { mean } from '@/lib/stats/describe'
import { type CountedTrial, taskMeans } from './agent-result'
import { groupBy, sortByFigure } from './group'

/** Lowest mean over the Agents first, or the widest gap between two Agents. A Task without the figure is last. */
export function orderTasks(
  names: readonly string[],
  trials: readonly Pick<CountedTrial, 'agent' | 'task' | 'outcome' | 'score'>[],
  order: TaskOrder,
): string[] {
  const byAgent = [...groupBy(trials, ({ agent }) => agent).values()].map(taskMeans)
  function figureOf(name: string): number | null {
    const means = byAgent.flatMap((ofAgent) => ofAgent.get(name) ?? [])
    if (order === 'lowest') return means.length > 0 ? mean(means) : null
    return means.length > 1 ? Math.max(...means) - Math.min(...means) : null
  }
  return sortByFigure(names, figureOf, { descending: order === 'disagreement' })
}
