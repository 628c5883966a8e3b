import type { Command } from 'commander'
import { deriveId } from '@/lib/domain/hash'
import type { RunContext } from '@/lib/runner/jobs/open-eval'
import { packagePath } from '@/lib/system/package-root'
import { jobDirectory, readSettings } from '@/lib/system/settings'
import { printNote } from '../output'
import { serve, type ServeFlags, untilStopped, withServeFlags } from './serve'

/** Always the same, so that a home holds the example once. */
const DEMO_JOB_ID = deriveId('job', 'demo')

/** Plays the example, or what an earlier demo left of it. False when there was nothing to play. */
async function playExample(context: RunContext): Promise<boolean> {
  const { home } = context.settings
  const { findJobPlan } = await import('@/lib/formats/job-folder/documents')
  if (!findJobPlan(jobDirectory(home, DEMO_JOB_ID))) {
    const { runEvalFile } = await import('@/lib/runner/run-eval-file')
    const file = packagePath('examples', 'wordle', 'wordle.eval.ts')
    await runEvalFile({ ...context, file, jobId: DEMO_JOB_ID })
    return true
  }
  const { RecordedJob } = await import('@/lib/runner/jobs/recorded-job')
  const { isUnfinished, resumeJob } = await import('@/lib/runner/jobs/resume-job')
  const recorded = await RecordedJob.read(home, DEMO_JOB_ID)
  if (recorded.isBeingRun || !isUnfinished(recorded)) return false
  await resumeJob(DEMO_JOB_ID, context)
  return true
}

async function showExample(url: string, signal: AbortSignal): Promise<void> {
  const link = `${url}/jobs/${DEMO_JOB_ID}`
  const played = await playExample({
    settings: readSettings(),
    signal,
    onProgress({ type }) {
      if (type === 'planned') printNote(`Playing Wordle with simulated models. Watch it at ${link}`)
    },
  })
  if (!played) return printNote(`The Wordle example is at ${link}`)
  const { withStore } = await import('../with-store')
  const { getJobReport } = await import('@/lib/store/jobs/get-job')
  const { formatJobSummary } = await import('../text/job')
  const report = await withStore((store) => getJobReport(store, DEMO_JOB_ID))
  printNote(`\n${formatJobSummary(report)}\n\nBrowse, grade and compare its Trials at ${link}`)
}

async function demo(flags: ServeFlags): Promise<void> {
  const server = await serve(flags)
  const cancel = new AbortController()
  const stopped = untilStopped().then(() => cancel.abort())
  try {
    await showExample(server.url, cancel.signal)
    await stopped
  } finally {
    await server.close()
  }
}

export function addDemoCommand(program: Command): void {
  withServeFlags(
    program.command('demo').description('serve the app, and play the Wordle example live'),
  ).action(demo)
}
