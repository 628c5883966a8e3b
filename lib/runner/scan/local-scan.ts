import { requireScan } from '@/lib/domain/job/plan'
import type { ScanSource } from '@/lib/domain/scan/scan-source'
import { resumeLocally, startLocally } from '../jobs/local-dispatcher'
import type { OpenPlayer, RunContext } from '../jobs/open-eval'
import { type NewJob, planResume, type SpendCap } from '../jobs/operations'
import { RecordedJob } from '../jobs/recorded-job'
import { SCAN_CONCURRENCY } from './plan-scan'
import { connectScanModel, ScanPlayer } from './scan-player'

const OUTLINE = {
  snapshot: { evalFile: '', files: new Map() },
  modelFreeAgents: [],
  concurrency: SCAN_CONCURRENCY,
}

export type ScanContext = RunContext & { source: ScanSource }

async function openScan(
  { job, tasks }: NewJob,
  { source, signal, ...context }: ScanContext,
): Promise<OpenPlayer> {
  const terms = requireScan(job)
  const model = await connectScanModel(terms.model)
  const halt = new AbortController()
  if (signal?.aborted) halt.abort()
  signal?.addEventListener('abort', () => halt.abort())
  const player = new ScanPlayer({ terms, tasks }, model, source, halt.signal)
  return { ...context, player, halt, outline: OUTLINE }
}

/** Plays a planned scan in this process, into a Job folder. */
export async function scanLocally(scan: NewJob, context: ScanContext): Promise<void> {
  const location = { source_root: process.cwd(), working_directory: process.cwd() }
  await startLocally(await openScan(scan, context), scan, { location })
}

/** Plays what a scan's folder lacks. */
export async function resumeScanLocally(
  scanId: string,
  maxSpend: SpendCap | undefined,
  context: ScanContext,
): Promise<void> {
  const recorded = await RecordedJob.read(context.settings.home, scanId)
  const settings = planResume(recorded.toRecord(), { maxSpend })
  if (!settings) return context.onProgress?.({ type: 'warning', message: 'The scan has nothing left to do.' })
  const scan = { job: recorded.job, tasks: recorded.tasks, settings }
  await resumeLocally(await openScan(scan, context), recorded, scan)
}
