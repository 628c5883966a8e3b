import { setTimeout as sleep } from 'node:timers/promises'
import type { EpisodeRecord } from '@/lib/domain/episode'
import { oneLine } from '@/lib/domain/format'
import { isBeingRun } from '@/lib/domain/job-status'
import { toText } from '@/lib/domain/json'
import { isUnderWay } from '@/lib/domain/status'
import type { FolderSync } from '@/lib/store/folder-sync'
import { getJob, loadTrialStates } from '@/lib/store/jobs/get-job'
import type { Store } from '@/lib/store/store'
import { type ExecutionDetail, getTrial } from '@/lib/store/trials/get-trial'
import { listTimelineEntries } from '@/lib/store/episodes/read-records'
import { printNote } from '../output'
import { formatHoldUp } from '../text/job'
import { describeProgress } from './lines'

const POLL_MS = 250
const LINE_WIDTH = 140

/** Each look prints what is new, and says whether there is more to come. */
async function poll(sync: FolderSync, look: () => Promise<boolean>): Promise<void> {
  while (await look()) {
    await sleep(POLL_MS)
    await sync.catchUp()
  }
}

function describeRecord(record: EpisodeRecord): string {
  if (record.kind === 'environment.reset') return `reset → ${toText(record.observation)}`
  if (record.kind === 'message') return `${record.role}: ${toText(record.content)}`
  if (record.kind === 'environment.step') {
    return `${record.action} ${toText(record.arguments)} → ${record.error ?? toText(record.observation)}`
  }
  return `model: ${record.error ?? (record.text || record.tool_calls.map((call) => call.function.name).join(', '))}`
}

async function printRecords(
  store: Store,
  trialId: string,
  execution: ExecutionDetail,
  printed: number,
): Promise<void> {
  const key = { trial_id: trialId, execution_id: execution.execution_id }
  for (let from = printed + 1; from <= execution.record_count;) {
    const entries = await listTimelineEntries(store, key, { from, to: execution.record_count })
    for (const { record } of entries)
      printNote(`  #${record.sequence} ${oneLine(describeRecord(record), LINE_WIDTH)}`)
    from += Math.max(entries.length, 1)
  }
}

/** Prints a Trial's records and statuses as they come, until it ends or nobody is running its Job. */
export function followTrial(store: Store, sync: FolderSync, trialId: string): Promise<void> {
  const seen = new Map<number, Pick<ExecutionDetail, 'status' | 'record_count'>>()
  let waitingNoted = false
  return poll(sync, async () => {
    const { trial, job, executions } = await getTrial(store, trialId)
    for (const execution of executions) {
      const { execution_id, status, result } = execution
      const before = seen.get(execution_id)
      if (!before) printNote(`Execution ${execution_id} started`)
      await printRecords(store, trial.id, execution, before?.record_count ?? 0)
      const cause = result?.error_code ? `: ${result.error_message}` : ''
      if (status !== before?.status) printNote(`Execution ${execution_id}: ${status}${cause}`)
      seen.set(execution_id, execution)
    }
    const goesOn = isUnderWay(trial.status) && !job.interrupted
    if (goesOn && executions.length === 0 && !waitingNoted) printNote('Waiting for its turn')
    waitingNoted = true
    return goesOn
  })
}

/** Prints each of a Job's Trials as it ends, until nobody is running the Job. */
export function followJob(store: Store, sync: FolderSync, jobId: string): Promise<void> {
  const printed = new Set<string>()
  let revision = -1
  let wasHeldUp = false
  return poll(sync, async () => {
    const job = await getJob(store, jobId)
    const trials = job.revision === revision ? [] : await loadTrialStates(store, job.id)
    revision = job.revision
    for (const trial of trials) {
      if (isUnderWay(trial.status) || printed.has(trial.id)) continue
      printed.add(trial.id)
      printNote(describeProgress({ type: 'finished', trial, finished: printed.size, trials: trials.length }))
    }
    if (job.hold_up && !wasHeldUp) printNote(formatHoldUp(job.hold_up))
    wasHeldUp = job.hold_up !== null
    return isBeingRun(job)
  })
}
