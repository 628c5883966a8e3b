import { and, inArray, isNotNull } from 'drizzle-orm'
import type { Database } from '@/db/database'
import { annotations, awaitedReviews, executions, records, trials, verifierResults } from '@/db/schema'
import { labelsOfResults } from '@/lib/domain/annotations/of-verifiers'
import { TrialbookError } from '@/lib/domain/errors'
import { finishEvents, type JobEvent, statusEvent } from '@/lib/domain/job/event'
import { allowsStatus } from '@/lib/domain/job/job-state'
import type { FinishExecutionStep } from '@/lib/domain/recorder'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { costOf } from '@/lib/domain/spend/usage'
import { isExecutionOpen } from '@/lib/domain/trial/status'
import { agentUsageOf, applyStep } from '@/lib/domain/trial/trial'
import { textOfEnding, textOfVerifierResult } from '@/lib/viewing/search'
import { foldForSearch } from '@/lib/viewing/search-query'
import { insertNew, logEvents, upsert } from './bulk'
import type { LockedJob } from './locked-job'
import type { StagedArtifact, StagedExecutionStep } from './staged-step'
import { annotationRow } from './write-annotations'
import { writeArtifacts } from './write-artifacts'
import type { StoredTrial } from '../trials/trial-row'

interface NewRows {
  trials: Map<string, StoredTrial>
  records: (typeof records.$inferInsert)[]
  artifacts: StagedArtifact[]
  executions: (typeof executions.$inferInsert)[]
  verifierResults: (typeof verifierResults.$inferInsert)[]
  awaitedReviews: (typeof awaitedReviews.$inferInsert)[]
  events: JobEvent[]
  /** By Trial, those of the Verifiers of its latest execution. */
  labels: Map<string, (typeof annotations.$inferInsert)[]>
}

type VerifierColumns = Pick<
  typeof verifierResults.$inferInsert,
  'verifier_name' | 'status' | 'score' | 'passed' | 'result' | 'search_text'
>

export function verifierColumns(result: VerifierResult): VerifierColumns {
  const { verifier_name, status, score, passed } = result
  return {
    verifier_name,
    status,
    score,
    passed,
    result,
    search_text: foldForSearch(textOfVerifierResult(result)),
  }
}

/** With the columns that only lists read. The results are its latest execution's, and count once it has a verdict. */
export function withListColumns(trial: StoredTrial, results: readonly VerifierResult[]): StoredTrial {
  const failed = trial.verdict === null ? [] : results.filter(({ passed }) => passed === false)
  return {
    ...trial,
    listed_cost: costOf(agentUsageOf(trial.spend)).value,
    failed_verifiers: failed.map(({ verifier_name }) => verifier_name),
  }
}

async function loadTrials(tx: Database, jobId: string, ids: string[]): Promise<Map<string, StoredTrial>> {
  // Given the Job too, a planner whose statistics lag behind a large import reads all of its Trials for each batch.
  const rows = await tx.select().from(trials).where(inArray(trials.id, ids))
  return new Map(rows.filter((row) => row.job_id === jobId).map((row) => [row.id, row]))
}

function addFinish(rows: NewRows, { job_id, status }: StoredTrial, step: FinishExecutionStep): void {
  const { trial_id, execution_id, receipt } = step
  const { verifier_results, ...result } = step.result
  const search_text = foldForSearch(textOfEnding(result))
  const { session_id = null } = receipt
  const session_at = session_id && (receipt.started_at ?? new Date(0).toISOString())
  rows.executions.push({
    trial_id,
    execution_id,
    job_id,
    result,
    receipt,
    session_id,
    session_at,
    search_text,
  })
  verifier_results.forEach((verifierResult, position) => {
    rows.verifierResults.push({
      trial_id,
      execution_id,
      job_id,
      position,
      ...verifierColumns(verifierResult),
    })
    const { verifier_name } = verifierResult
    if (status === 'awaiting_review' && verifierResult.status === 'awaiting_review')
      rows.awaitedReviews.push({ job_id, trial_id, verifier_name, since: receipt.completed_at })
  })
  const labels = step.retrying ? [] : labelsOfResults(trial_id, verifier_results)
  if (labels.length > 0 || execution_id > 0)
    rows.labels.set(
      trial_id,
      labels.map((label) => annotationRow(job_id, label)),
    )
  rows.events.push(...finishEvents(step))
}

function addStep(rows: NewRows, trial: StoredTrial, step: StagedExecutionStep): void {
  const { trial_id, execution_id } = step
  if (step.type === 'append_records' || step.type === 'add_artifact') {
    if (execution_id >= trial.executions) {
      throw new TrialbookError('conflict', `Execution ${execution_id} of Trial ${trial_id} has not started.`)
    }
    // The evidence of a finished execution never changes.
    if (!isExecutionOpen(trial, execution_id)) return
    if (step.type === 'add_artifact') rows.artifacts.push(step)
    else
      for (const row of step.rows) rows.records.push({ trial_id, execution_id, job_id: trial.job_id, ...row })
    return
  }
  const next = applyStep(trial, step)
  if (!next) return
  const results = step.type === 'set_status' ? [] : step.result.verifier_results
  rows.trials.set(trial_id, withListColumns(next, results))
  if (step.type === 'set_status') rows.events.push(statusEvent(step))
  else addFinish(rows, next, step)
}

/** Folds the steps into their Trials in memory, then writes each table once. */
export async function writeExecutionSteps(
  tx: Database,
  job: LockedJob,
  steps: readonly StagedExecutionStep[],
): Promise<void> {
  if (steps.length === 0) return
  const stored = await loadTrials(tx, job.id, [...new Set(steps.map((step) => step.trial_id))])
  const rows: NewRows = {
    trials: new Map(),
    records: [],
    artifacts: [],
    executions: [],
    verifierResults: [],
    awaitedReviews: [],
    events: [],
    labels: new Map(),
  }
  for (const step of steps) {
    const trial = rows.trials.get(step.trial_id) ?? stored.get(step.trial_id)
    if (!trial) throw new TrialbookError('not_found', `Job ${job.id} has no Trial ${step.trial_id}.`)
    if (step.type === 'set_status' && !allowsStatus(job, step.status)) continue
    addStep(rows, trial, step)
  }

  await upsert(tx, trials, [...rows.trials.values()], { key: [trials.id] })
  await insertNew(tx, records, rows.records)
  await writeArtifacts(tx, rows.artifacts)
  await insertNew(tx, executions, rows.executions)
  await insertNew(tx, verifierResults, rows.verifierResults)
  await insertNew(tx, awaitedReviews, rows.awaitedReviews)
  if (rows.labels.size > 0) {
    const areOutdated = and(
      inArray(annotations.trial_id, [...rows.labels.keys()]),
      isNotNull(annotations.verifier),
    )
    await tx.delete(annotations).where(areOutdated)
    await insertNew(tx, annotations, [...rows.labels.values()].flat())
  }
  await logEvents(tx, job.id, rows.events)
}
