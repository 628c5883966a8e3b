import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { parseJson } from '@/lib/domain/values/json'
import { type Trajectory, trajectoryOf } from '@/lib/domain/trial/trajectory'
import type { Store } from '../store'
import { getTrial } from './get-trial'
import { loadBodies } from '../episodes/read-records'

/** Of the Trial's latest execution. A Trial that has not started has no events. */
export async function getTrialTrajectory(store: Store, idOrPrefix: string): Promise<Trajectory> {
  const { trial, executions } = await getTrial(store, idOrPrefix)
  const { execution_id = 0, record_count = 0 } = executions.at(-1) ?? {}
  const bodies = await loadBodies(store, { trial_id: trial.id, execution_id }, { from: 1, to: record_count })
  return trajectoryOf(bodies.map((body) => parseJson(body) as EpisodeRecord))
}
