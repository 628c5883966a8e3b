import { setTimeout as sleep } from 'node:timers/promises'
import { sendAll, type ToldTrial, type TrialProgress } from '@/lib/domain/job/progress-event'
import { isBeingRun } from '@/lib/domain/job/status'
import { isUnderWay } from '@/lib/domain/trial/status'
import type { JobReport } from '@/lib/results/schemas/job'
import type { FolderSync } from '@/lib/store/folder-sync'
import { getJob, loadTrialStates } from '@/lib/store/jobs/get-job'
import { watchTrial } from '@/lib/store/progress/watch-trial'
import type { Store } from '@/lib/store/store'
import { describeStatus, nameExecution } from '@/lib/viewing/labels'
import type { HostedStore } from '../hosted/hosted-store'
import { printNote } from '../output'
import { formatHoldUp } from '../text/job'
import { describeFinished } from './lines'

const POLL_MS = 250

/** Each look prints what is new, and says whether there is more to come. */
async function poll(sync: FolderSync, look: () => Promise<boolean>): Promise<void> {
  while (await look()) {
    await sleep(POLL_MS)
    await sync.catchUp()
  }
}

/** A stream that is taken up again repeats statuses, and those print nothing. */
function trialPrinter(): (event: TrialProgress) => void {
  const statuses = new Map<number | null, TrialProgress['status']>()
  return ({ execution_id, status, record, message }) => {
    const name = nameExecution(execution_id ?? 0)
    const before = statuses.get(execution_id)
    if (!statuses.has(execution_id)) printNote(execution_id === null ? 'Waiting to start' : `${name} started`)
    statuses.set(execution_id, status ?? before)
    if (!status) printNote(`  #${record} ${message}`)
    else if (execution_id !== null && status !== before)
      printNote(`${name}: ${describeStatus(status)}${message && `: ${message}`}`)
  }
}

/** Prints a Trial's records and statuses as they come, until it ends or nobody is running its Job. */
export async function followTrial(store: Store, sync: FolderSync, trialId: string): Promise<void> {
  const watch = await watchTrial(store, trialId, 0)
  const print = trialPrinter()
  await poll(sync, async () => !(await sendAll(watch, print)))
}

export function followHostedTrial(project: HostedStore, trialId: string): Promise<void> {
  return project.followTrial(trialId, trialPrinter())
}

function endPrinter(): (trials: readonly ToldTrial[], total?: number) => void {
  const printed = new Set<string>()
  return (trials, total = trials.length) => {
    for (const trial of trials) {
      if (isUnderWay(trial.status) || printed.has(trial.id)) continue
      printed.add(trial.id)
      printNote(describeFinished(trial, printed.size, Math.max(total, printed.size)))
    }
  }
}

/** Prints each of a Job's Trials as it ends, until nobody is running the Job. */
export function followJob(store: Store, sync: FolderSync, jobId: string): Promise<void> {
  const printEnded = endPrinter()
  let revision = -1
  let wasHeldUp = false
  return poll(sync, async () => {
    const job = await getJob(store, jobId)
    if (job.revision !== revision) printEnded(await loadTrialStates(store, job.id))
    revision = job.revision
    if (job.hold_up && !wasHeldUp) printNote(formatHoldUp(job.hold_up))
    wasHeldUp = job.hold_up !== null
    return isBeingRun(job)
  })
}

/** The same for a hosted Job. Gives the Job as it ended. */
export async function followHostedJob(project: HostedStore, typedId: string): Promise<JobReport> {
  const printEnded = endPrinter()
  const first = await project.getJob(typedId)
  printEnded(first.trials)
  if (!isBeingRun(first)) return first
  await project.followJob(first.id, ({ trial }) => printEnded(trial ? [trial] : [], first.trials.length))
  const last = await project.getJob(first.id)
  printEnded(last.trials)
  return last
}
