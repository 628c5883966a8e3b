import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { isTrialbookError, TrialbookError } from '@/lib/domain/errors'
import { adviseOnCap, endingCauseSchema } from '@/lib/domain/job/ending-cause'
import type { QueuedRun } from '@/lib/domain/job/queued-run'
import { EvalDirectory } from '@/lib/queue/launch/eval-directory'
import { cancelJob, resumeOnQueue } from '@/lib/queue/launch/queued-dispatcher'
import { readStoredRecord, type StoredRecord } from '@/lib/queue/launch/stored-record'
import { createQueue, type Queue } from '@/lib/queue/queue'
import { rerunJob, rerunJobFromFile, resumeJob } from '@/lib/runner/jobs/local-jobs'
import {
  assertWasRun,
  pinnedOverrides,
  planResume,
  requeueSteps,
  requireAgentsEval,
  requireSameUnpinned,
  type RerunRequest,
  type SpendCap,
} from '@/lib/runner/jobs/operations'
import { FILE_INPUT } from '@/lib/runner/pins/unlisted-files'
import { getJobReport } from '@/lib/store/jobs/get-job'
import { findJob } from '@/lib/store/jobs/job-row'
import type { Store } from '@/lib/store/store'
import { readSettings } from '@/lib/system/settings'
import { countOf } from '@/lib/values/format'
import { findLocalTrial, toLocalJobId } from './hosted/local-ids'
import { type OutputOptions, printNote, printResult } from './output'
import { printScan } from './print-scan'
import { showRun, showStoredRun } from './progress/show-run'
import { withReusedJob } from './reused-job'
import { formatJobSummary } from './text/job'
import { pageLink } from './text/page-link'
import { withStore } from './with-store'

const POLL_MS = 200

export interface ResumeOptions extends OutputOptions {
  maxSpend?: SpendCap
  sameAgents?: boolean
}

export interface RerunOptions extends Omit<ResumeOptions, 'sameAgents'> {
  evals?: string
}

function withQueue(work: (store: Store, queue: Queue) => Promise<void>): Promise<void> {
  return withStore((store) => {
    const queue = createQueue(store)
    return work(store, queue).finally(() => queue.close())
  })
}

function readRecord(typedId: string): Promise<StoredRecord> {
  return withStore((store) => readStoredRecord(store, toLocalJobId(store, typedId)))
}

export function cancel(typedId: string, options: OutputOptions): Promise<void> {
  return withQueue(async (store, queue) => {
    const job = await findJob(store, toLocalJobId(store, typedId))
    await cancelJob(store, queue, job)
    // The queue stays open until the Job has ended, since that is what closes a dead worker's executions.
    while ((await findJob(store, job.id)).queued) await sleep(POLL_MS)
    if (job.plan.scan) return void (await printScan(store, job.plan, options))
    printResult(await getJobReport(store, job.id), options, formatJobSummary)
  })
}

/** Only files are compared, since the workers do not get this terminal's variables. */
async function requireSameFiles(
  record: StoredRecord,
  queued: QueuedRun,
  options: ResumeOptions,
): Promise<void> {
  if (options.sameAgents || record.job.scan || queued.evals_directory === undefined) return
  const outline = await new EvalDirectory(queued.evals_directory, readSettings().home)
    .outline(queued.eval_file, { overrides: pinnedOverrides(record) })
    // The eval may be on another machine, or need a variable that only the workers have.
    .catch(() => null)
  if (outline) requireSameUnpinned(record, outline.plan, options, (name) => name.startsWith(FILE_INPUT))
}

/** Does not wait, since there may be no worker yet. Each worker holds its own copy of the eval to the pins. */
async function resumeQueued(record: StoredRecord, queued: QueuedRun, options: ResumeOptions): Promise<void> {
  const { id } = record.job
  const settings = planResume(record, options)
  if (settings) await requireSameFiles(record, queued, options)
  return withQueue(async (store, queue) => {
    if (settings) {
      const run = { ...queued, ...settings, same_agents: options.sameAgents }
      await resumeOnQueue(store, queue, record, { run })
      if (!record.job.scan)
        printNote(`Queued ${countOf(requeueSteps(record).length, 'Trial')} for the workers.`)
    } else printNote('warning: No Trial needs its Agent to run again, so nothing was queued.')
    if (record.job.scan) return void (await printScan(store, record.job, options))
    const report = await getJobReport(store, id)
    printResult(report, options, () => `${formatJobSummary(report)}\n\n${pageLink(`/jobs/${id}`)}`)
  })
}

/** Adds to a refusal by the spend cap the command that gets past it. Any other error is returned as it is. */
function addCapAdvice(error: unknown, jobId: string): unknown {
  if (!isTrialbookError(error)) return error
  const advice = adviseOnCap(jobId, endingCauseSchema.safeParse(error.cause).data)
  return advice ? new TrialbookError(error.code, `${error.message} ${advice.text} ${advice.command}`) : error
}

export async function resume(typedId: string, options: ResumeOptions): Promise<void> {
  const record = await readRecord(typedId)
  const { id } = record.job
  assertWasRun(record.job)
  try {
    if (record.queued) return await resumeQueued(record, record.queued, options)
    if (record.job.scan) return await (await import('./scan')).resumeScan(record.job, options)
    await showStoredRun(options, async (hooks) => {
      const context = { settings: readSettings(), maxSpend: options.maxSpend, ...hooks }
      await withReusedJob(record, (reused) =>
        resumeJob(id, { ...context, reused, sameAgents: options.sameAgents }),
      )
      return id
    })
  } catch (error) {
    throw addCapAdvice(error, id)
  }
}

function locateEval({ eval_file, evals_directory }: QueuedRun, evals = evals_directory): string {
  if (evals !== undefined && existsSync(join(evals, eval_file))) return join(evals, eval_file)
  const problem = `A server started this Job from ${eval_file}${evals ? `, which is not in ${evals}` : ''}.`
  throw new TrialbookError('not_found', `${problem} Name a copy of its directory of evals with --evals DIR.`)
}

/** Plays here, from the copy of the eval in the Job's folder, or else from the server's directory of evals. */
export async function rerun(
  typedId: string,
  options: RerunOptions,
  trial?: RerunRequest['trial'],
): Promise<void> {
  const record = await readRecord(typedId)
  const { job, queued, inputs } = record
  requireAgentsEval(job)
  // A Job that went on in the queue may have had its cap changed there.
  const maxSpend = options.maxSpend ?? (queued ? (queued.max_spend_usd ?? 'none') : undefined)
  await showRun(options, async (hooks) => {
    const context = { settings: readSettings(), maxSpend, ...hooks }
    if (inputs || !queued) return rerunJob({ jobId: job.id, trial }, context)
    return rerunJobFromFile({ record, file: locateEval(queued, options.evals), trial }, context)
  })
}

export async function rerunTrial(typedId: string, options: RerunOptions): Promise<void> {
  const trial = await withStore((store) => findLocalTrial(store, typedId))
  await rerun(trial.job_id, options, trial)
}
