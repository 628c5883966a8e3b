import { and, asc, eq } from 'drizzle-orm'
import { trials } from '@/db/schema'
import type { TaskPin } from '@/lib/domain/job/plan'
import type { BadgedTrial } from '@/lib/viewing/labels'
import type { Store } from '../store'
import { getTrial } from '../trials/get-trial'
import type { StoredTrial } from '../trials/trial-row'
import { type EpisodeExtent, measureEpisode } from './align-episodes'

/** One of two Trials that are read side by side. */
export interface AlignedTrial {
  trial: StoredTrial
  job: { id: string; name: string; interrupted: boolean }
  simulated: boolean
  pin: TaskPin
  episode: EpisodeExtent
  /** Every attempt by its Agent at its Task, itself included. */
  attempts: (BadgedTrial & Pick<StoredTrial, 'id' | 'attempt'>)[]
}

export async function getAlignedTrial(store: Store, idOrPrefix: string): Promise<AlignedTrial> {
  const { trial, job, agent, task } = await getTrial(store, idOrPrefix)
  const { id, attempt, status, verdict, error_code } = trials
  const attempts = await store.db
    .select({ id, attempt, status, verdict, error_code })
    .from(trials)
    .where(and(eq(trials.job_id, job.id), eq(trials.agent, trial.agent), eq(trials.task, trial.task)))
    .orderBy(asc(attempt))
  return {
    trial,
    job: { id: job.id, name: job.name, interrupted: job.interrupted },
    simulated: agent.simulated,
    pin: task.pin,
    episode: await measureEpisode(store, trial.id),
    attempts,
  }
}
