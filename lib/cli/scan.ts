import { createInterface } from 'node:readline/promises'
import { TrialbookError } from '@/lib/domain/errors'
import type { JobPlan } from '@/lib/domain/job/plan'
import { parseAsk } from '@/lib/domain/scan/request'
import { type ScanTerms, SIMULATED_SCANNER } from '@/lib/domain/scan/scan'
import { writeVerifierFile } from '@/lib/results/scan-verifier'
import { describeEstimate } from '@/lib/results/scan-words'
import type { NewJob, SpendCap } from '@/lib/runner/jobs/operations'
import { estimateScan } from '@/lib/runner/scan/estimate-scan'
import { resumeScanLocally, type ScanContext, scanLocally } from '@/lib/runner/scan/local-scan'
import { planScan } from '@/lib/runner/scan/plan-scan'
import { connectScanModel } from '@/lib/runner/scan/scan-player'
import type { FolderSync } from '@/lib/store/folder-sync'
import { listScans, checkAsk } from '@/lib/store/scans/get-scan-report'
import { openScanSource, selectTrialsToScan } from '@/lib/store/scans/scan-source'
import type { Store } from '@/lib/store/store'
import { toLocalJobId } from './hosted/local-ids'
import { type OutputOptions, printNote, printResult } from './output'
import { printScan } from './print-scan'
import { withProgress } from './progress/show-run'
import { formatScanWithVerifier, SCAN_PROGRESS } from './text/scan'
import { readTrialFilter, type TrialFilterFlags } from './trial-filter-flags'
import { withStore } from './with-store'

export interface SpendOptions extends OutputOptions {
  maxSpend?: SpendCap
  dryRun?: boolean
  yes?: boolean
}

export interface ScanOptions extends SpendOptions, TrialFilterFlags {
  model?: string
  ask?: string
  label?: string
  /** The filter, since `label` is here the label to give. */
  labelled?: string
  list?: boolean
}

function readAsk({ ask: question, label }: ScanOptions): ScanTerms['ask'] {
  if (question !== undefined && label !== undefined) return parseAsk({ question, label })
  if (question !== undefined)
    throw new TrialbookError(
      'usage',
      '--ask needs --label NAME, the label for each Trial whose answer is yes.',
    )
  if (label === undefined) return null
  throw new TrialbookError(
    'usage',
    '--label needs --ask. To scan the Trials that have a label, use --labelled.',
  )
}

async function isConfirmed({ yes, maxSpend }: SpendOptions): Promise<boolean> {
  if (yes || maxSpend !== undefined || !process.stdin.isTTY || !process.stderr.isTTY) return true
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  const answer = await terminal.question('Start the scan? [Y/n] ').catch(() => 'n')
  terminal.close()
  return /^(y|yes|)$/i.test(answer.trim())
}

/** Draws the progress, prints the result and sets the exit status. */
async function showScanRun(
  { store, sync }: { store: Store; sync: FolderSync },
  job: JobPlan,
  options: OutputOptions,
  run: (context: ScanContext) => Promise<void>,
): Promise<void> {
  const stored = await openScanSource(store, job)
  // The scan writes a folder, and its later stages read the earlier ones from the store.
  const source = { ...stored, loadOutputs: () => sync.readFolder(job.id).then(stored.loadOutputs) }
  await withProgress((hooks) => run({ settings: store, source, ...hooks }), SCAN_PROGRESS)
  await sync.readFolder(job.id)
  if (!options.json) printNote('')
  if ((await printScan(store, job, options)).lacking > 0) process.exitCode = 1
}

/** Says where the transcripts go, asks before spending, and runs the scan that `plan` gives for the spend cap. */
export async function confirmAndScan(
  opened: { store: Store; sync: FolderSync },
  model: string,
  options: SpendOptions,
  plan: (maxSpendUsd: number | null) => NewJob,
): Promise<void> {
  const { endpoint } = await connectScanModel(model)
  if (endpoint) printNote(`Their transcripts go to ${endpoint}.`)
  if (model !== SIMULATED_SCANNER && !(await isConfirmed(options))) return printNote('Nothing was scanned.')
  const { maxSpend = 'none' } = options
  const planned = plan(maxSpend === 'none' ? null : maxSpend)
  await showScanRun(opened, planned.job, options, (context) => scanLocally(planned, context))
}

export async function scan(typedId: string, options: ScanOptions): Promise<void> {
  if (options.list) {
    const scans = await withStore((store) => listScans(store, toLocalJobId(store, typedId)))
    return printResult(
      { scans: scans.map((each) => ({ ...each, verifier: writeVerifierFile(each) })) },
      options,
      () => scans.map(formatScanWithVerifier).join('\n\n\n') || 'The Job has no scans.',
    )
  }
  const { model } = options
  if (!model)
    throw new TrialbookError(
      'usage',
      'Name the model that reads the Trials, as in --model openai/gpt-5-mini.',
    )
  const typed = readAsk(options)
  const request = {
    model,
    findsKinds: !typed,
    filter: await readTrialFilter({ ...options, label: options.labelled }),
  }
  await withStore(async (store, sync) => {
    const selection = await selectTrialsToScan(store, toLocalJobId(store, typedId), request)
    const ask = await checkAsk(store, selection.job.id, { ask: typed, model })
    const estimate = await estimateScan(selection, request)
    if (options.dryRun) return printResult(estimate, options, describeEstimate)
    if (estimate.trials === 0) throw new TrialbookError('conflict', describeEstimate(estimate))
    printNote(describeEstimate(estimate))
    await confirmAndScan({ store, sync }, model, options, (cap) =>
      planScan(selection, { ...request, ask }, cap),
    )
  })
}

/** For a scan that has its folder here. */
export function resumeScan(job: JobPlan, options: OutputOptions & { maxSpend?: SpendCap }): Promise<void> {
  return withStore((store, sync) =>
    showScanRun({ store, sync }, job, options, (context) =>
      resumeScanLocally(job.id, options.maxSpend, context),
    ),
  )
}
