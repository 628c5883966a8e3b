import type { TrialPlan } from '@/lib/domain/job/plan'
import type { StoredJob } from '@/lib/domain/job/stored-job'
import { selectedExecutionId } from '@/lib/domain/trial/status'
import { groupBy } from '@/lib/results/group'
import { artifactStep } from '../export/execution-steps'
import type { Store } from '../store'
import { createReadAhead } from '../trials/read-ahead'

/** Each Agent's are read ahead apart, since a reuse may carry over those of only some. */
export function createExecutionLoader(
  store: Store,
  trials: readonly TrialPlan[],
): StoredJob['loadExecution'] {
  const readers = new Map(
    Array.from(
      groupBy(trials, ({ agent }) => agent),
      ([agent, own]) => [
        agent,
        createReadAhead(
          store.db,
          own.map(({ id }) => id),
        ),
      ],
    ),
  )
  return async (trial) => {
    const execution_id = selectedExecutionId(trial)
    if (execution_id === null) return null
    const { finished, artifacts, ...rows } = await readers.get(trial.agent)!({
      trial_id: trial.id,
      execution_id,
    })
    if (!finished) return null
    const steps = await Promise.all(artifacts.map((row) => artifactStep(store, row)))
    return { ...rows, result: finished.result, receipt: finished.receipt, artifacts: steps }
  }
}
