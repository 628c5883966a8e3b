import { existsSync, realpathSync } from 'node:fs'
import { type Command, Option } from 'commander'
import type { RunContext } from '@/lib/runner/jobs/open-eval'
import { packagePath } from '@/lib/system/package-root'
import { jobDirectory, readSettings } from '@/lib/system/settings'
import { printNote } from '../output'
import { serve, type ServeFlags, untilStopped, withServeFlags } from './serve'

const DRAFTS = ['first', 'second', 'third']
const AUDITED_TRIALS = 12

async function findExampleId(): Promise<string> {
  const { withStore } = await import('../with-store')
  const { exampleJobId } = await import('@/lib/store/jobs/deletions')
  return withStore(exampleJobId)
}

/** Plays the example, or what an earlier demo left of it. False when there was nothing to play. */
async function playExample(jobId: string, context: RunContext): Promise<boolean> {
  const { home } = context.settings
  const { findJobPlan } = await import('@/lib/formats/job-folder/documents')
  if (!findJobPlan(jobDirectory(home, jobId))) {
    const { runEvalFile } = await import('@/lib/runner/run-eval-file')
    const file = packagePath('examples', 'wordle', 'wordle.eval.ts')
    await runEvalFile({ ...context, file, jobId })
    return true
  }
  const { RecordedJob } = await import('@/lib/runner/jobs/recorded-job')
  const { isMarkedQueued } = await import('@/lib/formats/job-folder/control')
  const { isUnfinished } = await import('@/lib/runner/jobs/operations')
  const { resumeJob } = await import('@/lib/runner/jobs/local-jobs')
  const recorded = await RecordedJob.read(home, jobId)
  if (recorded.isBeingRun || isMarkedQueued(recorded.directory) || !isUnfinished(recorded.toRecord()))
    return false
  await resumeJob(jobId, context)
  return true
}

async function requestToneAudit(job: string): Promise<void> {
  const { withStore } = await import('../with-store')
  const { readRubricFile } = await import('@/lib/formats/rubric-file')
  const { requestAudit } = await import('@/lib/store/audits/request-audit')
  const tone = readRubricFile(packagePath('examples', 'prompts', 'tone.yaml'))
  // A rubric is saved by its name, and the home may hold a user's own "tone".
  const rubric = { ...tone, name: 'tone of simulated replies' }
  const terms = { rubric, is_edit: true, sample: AUDITED_TRIALS, reviewers: 1 }
  await withStore((store) => requestAudit(store, { ...terms, job, filter: {} }))
}

/** Three short Jobs of one eval, for answers, causes, a trend and an audit. A home gets each once. */
async function playDrafts(context: RunContext): Promise<void> {
  const { withStore } = await import('../with-store')
  const { runEvalFile } = await import('@/lib/runner/run-eval-file')
  const { wasDeleted } = await import('@/lib/store/jobs/deletions')
  const { deriveId } = await import('@/lib/values/hash')
  for (const draft of DRAFTS) {
    const jobId = deriveId('job', ['demo', draft])
    if (context.signal?.aborted || existsSync(jobDirectory(context.settings.home, jobId))) continue
    if (await withStore((store) => wasDeleted(store, jobId))) continue
    const file = packagePath('examples', 'drafts', `${draft}.eval.ts`)
    await runEvalFile({ ...context, file, jobId, tags: [`${draft}-draft`] })
    if (draft === DRAFTS.at(-1) && !context.signal?.aborted) await requestToneAudit(jobId)
  }
}

function formatTour(url: string, wordleId: string): string {
  return `The demo's models are simulated, and their prices are made up. Have a look:
  Answers and causes of three drafts of a prompt  ${url}/jobs
  Their trend, and what each edit did             ${url}/jobs?group=eval
  Trials that wait for your grade                 ${url}/reviews
  Agents that use a tool, in Wordle               ${url}/jobs/${wordleId}`
}

async function showExample(url: string, signal: AbortSignal): Promise<void> {
  const jobId = await findExampleId()
  const link = `${url}/jobs/${jobId}`
  await playDrafts({ settings: readSettings(), signal })
  if (signal.aborted) return
  const played = await playExample(jobId, {
    settings: readSettings(),
    signal,
    onProgress({ type }) {
      if (type === 'planned') printNote(`Playing Wordle with simulated models. Watch it at ${link}`)
    },
  })
  if (!played) return printNote(formatTour(url, jobId))
  const { withStore } = await import('../with-store')
  const { getJobReport } = await import('@/lib/store/jobs/get-job')
  const { formatJobSummary } = await import('../text/job')
  const report = await withStore((store) => getJobReport(store, jobId))
  printNote(`\n${formatJobSummary(report)}\n\n${formatTour(url, jobId)}`)
}

function signalOfStop(): AbortSignal {
  const cancel = new AbortController()
  void untilStopped().then(() => cancel.abort())
  return cancel.signal
}

async function demo({ playOnly, ...flags }: ServeFlags & { playOnly?: boolean }): Promise<void> {
  if (playOnly) {
    await playExample(await findExampleId(), { settings: readSettings(), signal: signalOfStop() })
    return
  }
  const { SIMULATED_SCANNER } = await import('@/lib/domain/scan/scan')
  const scanModel = [...(flags.scanModel ?? []), SIMULATED_SCANNER]
  const server = await serve({ ...flags, scanModel, evals: realpathSync(packagePath('examples')) })
  const stopped = untilStopped()
  try {
    await showExample(server.url, signalOfStop())
    await stopped
  } finally {
    await server.close()
  }
}

export function addDemoCommand(program: Command): void {
  withServeFlags(
    program
      .command('demo')
      .description('serve the app with the examples as its evals, and play some of them live'),
  )
    // For a server that is already up.
    .addOption(new Option('--play-only', 'play the example, and serve nothing').hideHelp())
    .action(demo)
}
