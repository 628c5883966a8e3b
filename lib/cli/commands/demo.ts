import { realpathSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Command } from 'commander'
import { messageOf } from '@/lib/domain/errors'
import { isBeingRun } from '@/lib/domain/job-status'
import { packagePath } from '@/lib/system/package-root'
import { printNote } from '../output'
import { serve, type ServeFlags, untilStopped, withServeFlags } from './serve'

const WORDLE = 'wordle/wordle.eval.ts'
const POLL_MS = 500

/** The queue keeps what a stopped demo left of the Job, and the next one plays on. */
async function showExample(url: string, signal: AbortSignal): Promise<void> {
  const { sharedServices } = await import('@/lib/server/services')
  const { exampleJobId } = await import('@/lib/store/jobs/deletions')
  const { getJob, getJobReport } = await import('@/lib/store/jobs/get-job')
  const { findJobOrNull } = await import('@/lib/store/jobs/job-row')
  const { formatJobSummary } = await import('../text/job')
  const { store, launcher } = sharedServices()
  const jobId = await exampleJobId(store)
  const link = `${url}/jobs/${jobId}`
  const isPlaying = async (): Promise<boolean> => isBeingRun(await getJob(store, jobId))
  const job = await findJobOrNull(store, jobId)
  // A demo that was stopped while it planned left a Job that neither ended nor reached the queue.
  if (!job?.ending && !job?.queued) await launcher.start(store, { file: WORDLE }, jobId)
  if (!(await isPlaying())) return printNote(`The Wordle example is at ${link}`)
  printNote(`Playing Wordle with simulated models. Watch it at ${link}`)
  while (await isPlaying()) await sleep(POLL_MS, undefined, { signal })
  const summary = formatJobSummary(await getJobReport(store, jobId))
  printNote(`\n${summary}\n\nBrowse, grade and compare its Trials at ${link}`)
}

async function demo(flags: ServeFlags): Promise<void> {
  const server = await serve({ ...flags, evals: realpathSync(packagePath('examples')) })
  const stopped = untilStopped()
  const stop = new AbortController()
  // The server goes on whatever becomes of the example, which may be deleted while it is watched.
  showExample(server.url, stop.signal).catch((error: unknown) => {
    if (!stop.signal.aborted) printNote(`warning: ${messageOf(error)}`)
  })
  await stopped
  stop.abort()
  await server.close()
}

export function addDemoCommand(program: Command): void {
  withServeFlags(
    program.command('demo').description('serve the app with the examples as its evals, and play Wordle live'),
  ).action(demo)
}
