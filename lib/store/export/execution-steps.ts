import { and, eq, isNotNull, max } from 'drizzle-orm'
import { events, trials } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import type { JobPlan } from '@/lib/domain/job/plan'
import type { AddArtifactStep, ExecutionKey, FinishExecutionStep, Step } from '@/lib/domain/recorder'
import { takesGrades } from '@/lib/domain/reviews/audit'
import { unscoredResult } from '@/lib/domain/scoring/verifier-result'
import { countFinishedExecutions } from '@/lib/domain/trial/status'
import { sortByFigure } from '@/lib/results/group'
import { takeContent } from '../recorder/staged-step'
import type { Store } from '../store'
import { type ArtifactRow, createReadAhead, type ExecutionRows, readExecutions } from '../trials/read-ahead'
import { loadBlob } from '../small-blobs'

export async function artifactStep(
  store: Store,
  { artifact, smallText }: ArtifactRow,
): Promise<AddArtifactStep> {
  const { trial_id, execution_id, path, role, media_type, sha256 } = artifact
  const content = smallText ?? (await loadBlob(store, sha256))
  if (content === null) {
    const problem = `"${path}" of Trial ${trial_id} is gone from the blob store: ${store.blobs.locate(sha256)}`
    throw new TrialbookError('not_found', problem)
  }
  return {
    type: 'add_artifact',
    trial_id,
    execution_id,
    path,
    role,
    media_type,
    content: takeContent(content),
  }
}

export type ExecutionReader = (key: ExecutionKey) => Promise<ExecutionRows>

/** Quickest when the executions are asked for in the order in which they ended. */
export async function openExecutions({ db }: Store, jobId: string): Promise<ExecutionReader> {
  const lastMoves = await db
    .select({ id: events.trial_id, sequence: max(events.sequence) })
    .from(events)
    .where(and(eq(events.job_id, jobId), isNotNull(events.execution_id)))
    .groupBy(events.trial_id)
  const planned = await db
    .select({ id: trials.id, status: trials.status, executions: trials.executions })
    .from(trials)
    .where(eq(trials.job_id, jobId))
    .orderBy(trials.position)
  const endings = new Map(lastMoves.map(({ id, sequence }) => [id, sequence]))
  const ordered = sortByFigure(planned, ({ id }) => endings.get(id) ?? null).map(({ id }) => id)
  const readAhead = createReadAhead(db, ordered)
  const ended = new Map(planned.map((trial) => [trial.id, countFinishedExecutions(trial)]))
  return async (key) =>
    key.execution_id < (ended.get(key.trial_id) ?? 0)
      ? readAhead(key)
      : (await readExecutions(db, [key.trial_id]))(key)
}

export async function* contentSteps(
  store: Store,
  key: ExecutionKey,
  { records, artifacts }: ExecutionRows,
): AsyncGenerator<Step> {
  yield { type: 'append_records', ...key, records }
  for (const row of artifacts) yield await artifactStep(store, row)
}

/** The execution as it ended, before any review: the reviews follow as steps of their own. */
export function finishStep(
  job: JobPlan,
  key: ExecutionKey,
  rows: ExecutionRows,
): Omit<FinishExecutionStep, 'retrying'> {
  if (!rows.finished)
    throw new Error(`Trial ${key.trial_id} has an event for an execution that never finished.`)
  const { result, receipt } = rows.finished
  const reviews = takesGrades(job, result) ? rows.reviews : []
  const reviewed = job.verifiers.filter(({ name }) => reviews.some((review) => review.verifier_name === name))
  const verifier_results = result.verifier_results.map((each) => {
    const verifier = reviewed.find(({ name }) => name === each.verifier_name)
    return verifier ? unscoredResult(verifier, 'awaiting_review') : each
  })
  return { type: 'finish_execution', ...key, result: { ...result, verifier_results }, receipt }
}
