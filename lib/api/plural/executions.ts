import { TrialbookError } from '@/lib/domain/errors'
import { type ExecutionKey, recordAll, type SetStatusStep, type Step } from '@/lib/domain/recorder'
import { isExecuting } from '@/lib/domain/trial/status'
import { checkFinishPins } from '@/lib/hosted/pins'
import { executionIdOf } from '@/lib/hosted/publishing'
import { groupBy } from '@/lib/results/group'
import { loadEpisode } from '@/lib/store/export/episode'
import { isJobLive, type JobRow } from '@/lib/store/jobs/job-row'
import {
  addKey,
  dropLogChunks,
  type ExecutionState,
  findExecution,
  type HostedExecution,
  isFinished,
  listExecutingTrials,
  loadKeys,
  loadLogChunks,
  releaseUnstartedKeys,
  stateOfExecution,
} from '@/lib/store/publish/hosted-execution'
import {
  findPublishedJob,
  hasTrialsIn,
  hasTrialsUnderWay,
  heartbeatNow,
  loadTasks,
} from '@/lib/store/publish/published-job'
import { lockJob } from '@/lib/store/recorder/locked-job'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import type { Store } from '@/lib/store/store'
import { findTrial, type StoredTrial } from '@/lib/store/trials/trial-row'
import type { Transition } from './bodies'
import { joinLog } from './events'
import { toFinishStep } from './finish-step'

const ABANDONED: Transition = {
  status: 'failed',
  error_code: 'interrupted',
  error_message: 'Its client went on without ending this execution.',
}

function moveTo(key: ExecutionKey, status: SetStatusStep['status'], at: string | null): Step {
  return { type: 'set_status', ...key, status, at }
}

async function logSteps(store: Store, key: ExecutionKey): Promise<Step[]> {
  const chunks = await loadLogChunks(store, key)
  return Array.from(
    groupBy(chunks, ({ file }) => file),
    ([path, pieces]) => ({
      type: 'add_artifact',
      ...key,
      path,
      role: 'log',
      media_type: 'text/plain',
      content: joinLog(pieces),
    }),
  )
}

async function finishExecution(
  store: Store,
  { key, trial, job }: HostedExecution,
  body: Transition,
): Promise<void> {
  const agent = job.plan.agents.find(({ name }) => name === trial.agent)
  const task = (await loadTasks(store, job.id, [trial.task])).get(trial.task)
  if (!agent || !task)
    throw new Error(`Trial ${trial.id} names an Agent or a Task that its Job did not plan.`)
  const subject = { job: job.plan, agent, task, trial, executionId: key.execution_id }
  const finish = toFinishStep(subject, body, await loadEpisode(store, key))
  checkFinishPins(job.plan, task, finish)
  const skipped = body.status === 'succeeded' ? (['running', 'scoring'] as const) : []
  await recordAll(createStoreRecorder(store, job.id), [
    moveTo(key, 'provisioning', null),
    ...(await logSteps(store, key)),
    ...skipped.map((status) => moveTo(key, status, null)),
    finish,
    heartbeatNow(job.run),
  ])
  await dropLogChunks(store, key)
}

/** The worker API has no call that completes a Job, so it ends with its last Trial. */
async function finishJobIfDone(
  store: Store,
  jobId: string,
  { isRepeat }: { isRepeat: boolean },
): Promise<void> {
  await store.db.transaction(async (db) => {
    const locked = { ...store, db }
    const { run, ending } = await lockJob(db, store.projectId, jobId)
    const isLateResult = ending === 'stopped' && !isRepeat
    if ((ending && ending !== 'interrupted' && !isLateResult) || (await hasTrialsUnderWay(locked, jobId)))
      return
    const cancelled = await hasTrialsIn(locked, jobId, ['cancelled'])
    if (isLateResult && cancelled) return
    const at = new Date().toISOString()
    await recordAll(createStoreRecorder(locked, jobId), [
      {
        type: 'finish_job',
        run: run + Number(isLateResult),
        at,
        ending: cancelled ? 'cancelled' : 'completed',
        reason: null,
      },
    ])
  })
}

/** A repeat of any move, or of the same ending, changes nothing. */
export async function moveExecution(store: Store, id: string, body: Transition): Promise<ExecutionState> {
  const execution = await findExecution(store, id)
  const { key, job } = execution
  const status = body.status === 'verifying' ? 'scoring' : body.status
  if (status === 'provisioning' || status === 'running' || status === 'scoring') {
    const heartbeat = heartbeatNow(job.run)
    await recordAll(createStoreRecorder(store, job.id), [moveTo(key, status, heartbeat.at), heartbeat])
    return stateOfExecution(store, key)
  }
  const isRepeat = isFinished(execution)
  if (!isRepeat) await finishExecution(store, execution, body)
  await finishJobIfDone(store, job.id, { isRepeat })
  const state = await stateOfExecution(store, key)
  // A scored execution that was sent as succeeded has failed if one of its Verifiers broke.
  const hasBrokenVerifier = body.verifier_results?.some((result) => result.status === 'failed')
  const wasScored = state.status === 'succeeded' || state.status === 'awaiting_review'
  const fits = status === 'succeeded' ? wasScored || hasBrokenVerifier : !wasScored
  if (isRepeat && !fits) throw new TrialbookError('conflict', `${id} has ended already, as ${state.status}.`)
  return state
}

/** A killed client resumes with a new execution and never ends the old one, so that is ended here. */
async function closeAbandoned(store: Store, job: JobRow, trial: StoredTrial, newKey: string): Promise<void> {
  const keys = await loadKeys(store, trial.id)
  const open = keys.find((key) => !isFinished({ key, trial }))
  if (!open || keys.some(({ key }) => key === newKey)) return
  const [theirs, ours] = [open.key, newKey].map((key) => /^(.*):(\d+)$/.exec(key))
  const isSuccessor = theirs && ours && theirs[1] === ours[1] && Number(theirs[2]) < Number(ours[2])
  if (!isSuccessor && isJobLive(store, job))
    throw new TrialbookError(
      'conflict',
      `Trial ${trial.id} is still in the execution ${executionIdOf(open)}.`,
    )
  const key = { trial_id: trial.id, execution_id: open.execution_id }
  await finishExecution(store, { key, trial, job }, ABANDONED)
}

/** The same key gives the same execution. A new one reopens a Job that had ended. */
export async function openExecution(store: Store, trialId: string, key: string): Promise<ExecutionState> {
  const found = await findTrial(store, trialId)
  const job = await findPublishedJob(store, found.job_id)
  await closeAbandoned(store, job, found, key)
  return store.db.transaction(async (db) => {
    const locked = { ...store, db }
    const { run, ending } = await lockJob(db, store.projectId, job.id)
    const keys = await loadKeys(locked, found.id)
    const known = keys.find((each) => each.key === key)
    if (known) return stateOfExecution(locked, known)
    const trial = await findTrial(locked, found.id)
    const next = { trial_id: trial.id, execution_id: trial.executions }
    const isTaken = isExecuting(trial.status) || keys.some((each) => each.execution_id === next.execution_id)
    if (isTaken || trial.status === 'succeeded' || trial.status === 'awaiting_review')
      throw new TrialbookError(
        'conflict',
        `Trial ${trial.id} is ${trial.status}, and takes no new execution.`,
      )
    const heartbeat = heartbeatNow(ending === null ? run : run + 1)
    await addKey(locked, next, key)
    await recordAll(createStoreRecorder(locked, job.id), [heartbeat, moveTo(next, 'queued', heartbeat.at)])
    return stateOfExecution(locked, next)
  })
}

/** Only a cancel ends the open executions. After a failure, the client may still send their results. */
export async function endPublishedJob(
  store: Store,
  jobId: string,
  ending: 'cancelled' | 'stopped',
  reason: string | null,
): Promise<void> {
  const job = await findPublishedJob(store, jobId)
  if (ending === 'cancelled') {
    for (const trial of await listExecutingTrials(store, job.id)) {
      const key = { trial_id: trial.id, execution_id: trial.executions - 1 }
      await finishExecution(store, { key, trial, job }, { status: 'cancelled' })
    }
  }
  const at = new Date().toISOString()
  await recordAll(createStoreRecorder(store, job.id), [
    { type: 'finish_job', run: job.run, at, ending, reason },
  ])
  await releaseUnstartedKeys(store, job.id)
}
