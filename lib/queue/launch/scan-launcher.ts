import { TrialbookError } from '@/lib/domain/errors'
import { parseSpendCap } from '@/lib/domain/job/launch'
import { parseAsk, type ScanEstimate, type ScanRequest } from '@/lib/domain/scan/request'
import { SIMULATED_SCANNER } from '@/lib/domain/scan/scan'
import type { TrialFilter } from '@/lib/domain/trial/filter'
import { planResume } from '@/lib/runner/jobs/operations'
import { splitModelName } from '@/lib/runner/models/providers'
import { estimatePairScan, estimateScan } from '@/lib/runner/scan/estimate-scan'
import { planPairScan, planScan, SCAN_CONCURRENCY } from '@/lib/runner/scan/plan-scan'
import { connectScanModel } from '@/lib/runner/scan/scan-player'
import { selectPairsToScan } from '@/lib/store/preferences/pair-scans'
import { checkAsk } from '@/lib/store/scans/get-scan-report'
import { selectTrialsToScan } from '@/lib/store/scans/scan-source'
import type { Store } from '@/lib/store/store'
import type { Queue } from '../queue'
import { resumeOnQueue, startOnQueue } from './queued-dispatcher'
import { readStoredRecord } from './stored-record'

type PairScanRequest = Parameters<typeof selectPairsToScan>[1] & { model: string }

const SOURCE = { eval_file: '', concurrency: SCAN_CONCURRENCY }

/** Throws what a scan would. A server whose workers run elsewhere needs no key. */
export async function checkScanModel(model: string, { needsKey }: { needsKey: boolean }): Promise<void> {
  if (needsKey) await connectScanModel(model)
  else if (model !== SIMULATED_SCANNER) splitModelName(model)
}

/** Runs scans for the pages. They choose among the names in `models`, and never give an address or a key. */
export class ScanLauncher {
  constructor(
    private readonly queue: Queue,
    readonly models: readonly string[],
  ) {}

  async estimate(
    store: Store,
    jobId: string,
    request: { model: string; filter: TrialFilter; findsKinds: boolean },
  ): Promise<ScanEstimate> {
    this.requireModel(request.model)
    return estimateScan(await selectTrialsToScan(store, jobId, request), request)
  }

  /** Gives the scan's id. */
  async start(
    store: Store,
    jobId: string,
    { model, filter, maxSpendUsd, ...request }: ScanRequest & { maxSpendUsd: number | null },
  ): Promise<string> {
    this.requireModel(model)
    const typed = request.ask && parseAsk(request.ask)
    const cap = parseSpendCap(maxSpendUsd)
    const selection = await selectTrialsToScan(store, jobId, { filter, findsKinds: !typed })
    const ask = await checkAsk(store, selection.job.id, { ask: typed, model })
    return startOnQueue(store, this.queue, planScan(selection, { model, ask, filter }, cap), SOURCE)
  }

  async estimatePairs(
    store: Store,
    request: PairScanRequest,
  ): Promise<{ estimate: ScanEstimate; left_out: string | null }> {
    this.requireModel(request.model)
    const selection = await selectPairsToScan(store, request)
    return { estimate: await estimatePairScan(selection, request.model), left_out: selection.left_out }
  }

  async startPairs(store: Store, request: PairScanRequest & { maxSpendUsd: number | null }): Promise<string> {
    this.requireModel(request.model)
    const cap = parseSpendCap(request.maxSpendUsd)
    return startOnQueue(
      store,
      this.queue,
      planPairScan(await selectPairsToScan(store, request), request.model, cap),
      SOURCE,
    )
  }

  async resume(
    store: Store,
    scanId: string,
    cap: number | null,
    onReady?: () => Promise<void>,
  ): Promise<void> {
    const record = await readStoredRecord(store, scanId)
    if (!record.queued && !record.inputs)
      throw new TrialbookError('conflict', `The scan ${scanId} was run elsewhere, so resume it there.`)
    this.requireModel(record.job.scan?.model ?? '')
    const settings = planResume(record, { maxSpend: cap ?? 'none' })
    if (!settings) throw new TrialbookError('conflict', 'The scan has nothing left to do.')
    await onReady?.()
    await resumeOnQueue(store, this.queue, record, { run: { ...SOURCE, ...settings } })
  }

  private requireModel(model: string): void {
    if (this.models.includes(model)) return
    const advice = 'Whoever starts it names the models with --scan-model.'
    throw new TrialbookError('invalid_input', `This server does not scan with "${model}". ${advice}`)
  }
}
