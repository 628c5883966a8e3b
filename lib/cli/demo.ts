import { existsSync } from 'node:fs'
import type { Command } from 'commander'
import { deriveId } from '@/lib/domain/hash'
import { packagePath } from '@/lib/system/package-root'
import { jobDirectory, readSettings } from '@/lib/system/settings'
import { printNote } from './output'
import { serve, type ServeFlags, untilStopped, withServeFlags } from './serve'

/** Always the same, so that a home holds the example once. */
const DEMO_JOB_ID = deriveId('job', 'demo')

async function playExample(url: string, signal: AbortSignal): Promise<void> {
  const settings = readSettings()
  const link = `${url}/jobs/${DEMO_JOB_ID}`
  if (existsSync(jobDirectory(settings.home, DEMO_JOB_ID)))
    return printNote(`The Wordle example is at ${link}`)
  const { runEvalFile } = await import('@/lib/runner/run-eval-file')
  const { formatJobSummary } = await import('./job-text')
  const report = await runEvalFile({
    file: packagePath('examples', 'wordle', 'wordle.eval.ts'),
    settings,
    jobId: DEMO_JOB_ID,
    signal,
    onProgress({ type }) {
      if (type === 'planned') printNote(`Playing Wordle with simulated models. Watch it at ${link}`)
    },
  })
  printNote(`\n${formatJobSummary(report)}\n\nBrowse, grade and compare its Trials at ${link}`)
}

async function demo(flags: ServeFlags): Promise<void> {
  const server = await serve(flags)
  const cancel = new AbortController()
  const stopped = untilStopped().then(() => cancel.abort())
  try {
    await playExample(server.url, cancel.signal)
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
