import { and, asc, isNotNull, isNull } from 'drizzle-orm'
import { executions, trials } from '@/db/schema'
import { answerText } from '@/lib/viewing/answer-text'
import { isAmongIds } from '../search'
import type { Store } from '../store'
import { isOfJob } from '../trials/matching-trials'
import type { JobRow } from './job-row'

const SAMPLED_TRIALS = 20
/** A reply, or a tool call and then a reply. */
const MAX_TURNS = 2

/** Whether most of a Job's first Trials are a question and an answer, so that the answer says what happened. */
export async function hasShortTrials(store: Store, job: Pick<JobRow, 'id'>): Promise<boolean> {
  const sample = await store.db
    .select({ id: trials.id })
    .from(trials)
    .where(and(isOfJob(trials.job_id, job.id), isNotNull(trials.verdict), isNull(trials.error_code)))
    .orderBy(asc(trials.position))
    .limit(SAMPLED_TRIALS)
  const ended = await store.db
    .select({ result: executions.result })
    .from(executions)
    .where(
      isAmongIds(
        executions.trial_id,
        sample.map(({ id }) => id),
      ),
    )
  const short = ended.filter(
    ({ result }) => !result.error_code && (result.turns ?? 0) <= MAX_TURNS && answerText(result.output),
  )
  return short.length > sample.length / 2
}
