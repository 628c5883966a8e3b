import { and, eq, inArray, max } from 'drizzle-orm'
import { executionKeys, records, trials } from '@/db/schema'
import { isTrialbookError, TrialbookError } from '@/lib/domain/errors'
import type { JobPlan } from '@/lib/domain/job/plan'
import { type ExecutionKey, recordAll, type Step } from '@/lib/domain/recorder'
import { checkFinishPins, checkPins } from '@/lib/hosted/pins'
import type { SentStep } from '@/lib/hosted/publishing'
import type { JobRow } from '../jobs/job-row'
import { createStoreRecorder } from '../recorder/store-recorder'
import type { Store } from '../store'
import { releaseUnstartedKeys } from './hosted-execution'
import { withHostedIds } from './plan-job'
import { findPublishedJob, hasTrialsUnderWay, loadTasks, heartbeatNow } from './published-job'

type Sent<Type> = Extract<SentStep, { type: Type }>

function trialIdsOf(steps: readonly SentStep[]): string[] {
  return [...new Set(steps.flatMap((step) => ('trial_id' in step ? step.trial_id : [])))]
}

function nameOf({ trial_id, execution_id }: ExecutionKey): string {
  return `Execution ${execution_id} of Trial ${trial_id}`
}

/** Also shows that every Trial is this Job's, which the checks after it rely on. */
async function checkAllPins(store: Store, job: JobPlan, steps: readonly SentStep[]): Promise<void> {
  const rows = await store.db
    .select({ id: trials.id, task: trials.task })
    .from(trials)
    .where(and(eq(trials.job_id, job.id), inArray(trials.id, trialIdsOf(steps))))
  const tasks = await loadTasks(
    store,
    job.id,
    rows.map(({ task }) => task),
  )
  const taskOfTrial = new Map(rows.map(({ id, task }) => [id, tasks.get(task)]))
  for (const step of steps) {
    if (!('trial_id' in step)) continue
    const task = taskOfTrial.get(step.trial_id)
    if (!task) throw new TrialbookError('not_found', `Job ${job.id} has no Trial ${step.trial_id}.`)
    if (step.type === 'start_execution') checkPins(job, task, step.pins)
    if (step.type === 'finish_execution') checkFinishPins(job, task, step)
  }
}

async function checkSequences({ db }: Store, steps: Sent<'append_records'>[]): Promise<void> {
  if (steps.length === 0) return
  const rows = await db
    .select({ trial_id: records.trial_id, execution_id: records.execution_id, last: max(records.sequence) })
    .from(records)
    .where(inArray(records.trial_id, trialIdsOf(steps)))
    .groupBy(records.trial_id, records.execution_id)
  const lasts = new Map(rows.map((row) => [nameOf(row), row.last ?? 0]))
  for (const step of steps) {
    let last = lasts.get(nameOf(step)) ?? 0
    for (const { sequence } of step.records) {
      if (sequence > last + 1)
        throw new TrialbookError('conflict', `${nameOf(step)} needs record ${last + 1} before ${sequence}.`)
      last = Math.max(last, sequence)
    }
    lasts.set(nameOf(step), last)
  }
}

/** Without this, another Job's execution would look like a repeat, and be dropped silently. */
async function claimExecutions({ db }: Store, starts: Sent<'start_execution'>[]): Promise<void> {
  if (starts.length === 0) return
  const claims = starts.map(({ trial_id, execution_id, idempotency_key: key }) => ({
    trial_id,
    execution_id,
    key,
  }))
  // One order for all, so that two publishers never wait for each other.
  claims.sort((one, other) => nameOf(one).localeCompare(nameOf(other)))
  await db.transaction(async (tx) => {
    await tx.insert(executionKeys).values(claims).onConflictDoNothing()
    const held = await tx
      .select()
      .from(executionKeys)
      .where(inArray(executionKeys.trial_id, trialIdsOf(starts)))
    const holders = new Map(held.map((row) => [nameOf(row), row.key]))
    const lost = claims.find((claim) => holders.get(nameOf(claim)) !== claim.key)
    if (!lost) return
    const holder = holders.get(nameOf(lost)) ?? 'none'
    throw new TrialbookError('conflict', `${nameOf(lost)} was recorded under another key: ${holder}.`)
  })
}

function stepsOf(store: Store, job: JobRow, step: SentStep): Step[] {
  switch (step.type) {
    case 'heartbeat': {
      const now = heartbeatNow(step.run)
      // A resume keeps its own time in the events.
      const isPastResume = step.run > job.run && Date.parse(step.at) < Date.parse(now.at)
      return isPastResume ? [{ ...now, at: step.at }, now] : [now]
    }
    case 'start_execution': {
      const { trial_id, execution_id, at } = step
      return [{ type: 'set_status', trial_id, execution_id, status: 'provisioning', at }]
    }
    case 'add_artifact': {
      const { base64, ...artifact } = step
      return [{ ...artifact, content: Buffer.from(base64, 'base64') }]
    }
    case 'finish_execution': {
      const from = step.result.carried_from
      const result = { ...step.result, ...(from && { carried_from: withHostedIds(store, from) }) }
      return [{ ...step, result, receipt: { ...step.receipt, job_id: job.id, trial_id: step.trial_id } }]
    }
    default:
      return [step]
  }
}

async function recordChecked(store: Store, job: JobRow, steps: readonly SentStep[]): Promise<void> {
  const recorder = createStoreRecorder(store, job.id, undefined, { keepsSmallBlobs: true })
  for (const step of steps.flatMap((sent) => stepsOf(store, job, sent))) {
    // A local Job that holds only some of the Trials does not complete the hosted one.
    if (step.type === 'finish_job' && step.ending === 'completed' && job.plan.origin.kind === 'run') {
      await recorder.flush()
      if (await hasTrialsUnderWay(store, job.id)) continue
    }
    await recorder.record(step)
  }
  await recordAll(recorder, [heartbeatNow(job.run)])
}

/** Nothing of a batch is stored unless all of it fits the Job's pins. */
export async function recordSentSteps(
  store: Store,
  jobId: string,
  steps: readonly SentStep[],
): Promise<void> {
  const job = await findPublishedJob(store, jobId)
  await checkAllPins(store, job.plan, steps)
  await checkSequences(
    store,
    steps.filter((step) => step.type === 'append_records'),
  )
  const starts = steps.filter((step) => step.type === 'start_execution')
  await claimExecutions(store, starts)
  try {
    await recordChecked(store, job, steps)
  } catch (error) {
    if (isTrialbookError(error, 'conflict')) await releaseUnstartedKeys(store, job.id, trialIdsOf(starts))
    throw error
  }
}
