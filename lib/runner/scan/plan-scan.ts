import { randomUUID } from 'node:crypto'
import { TrialbookError } from '@/lib/domain/errors'
import { pinTask } from '@/lib/domain/job/pins'
import type { JobPlan, TaskPlan } from '@/lib/domain/job/plan'
import type { ExecutionKey } from '@/lib/domain/recorder'
import type { ScanEstimate, ScanRequest } from '@/lib/domain/scan/request'
import { SIMULATED_SCANNER, stagesOf } from '@/lib/domain/scan/scan'
import type { ScanSelection } from '@/lib/domain/scan/scan-source'
import { NO_TOKENS, priceAtBaseRates } from '@/lib/domain/spend/price-list'
import { partsInUse } from '@/lib/domain/trial/filter'
import { deriveId, digestOfValue } from '@/lib/values/hash'
import { mapByName } from '@/lib/values/iterables'
import { MAX_NAME_LENGTH } from '@/lib/values/scalars'
import { timestamp } from '../execution/clock'
import { DEFAULT_RETRIES, type NewJob } from '../jobs/operations'
import { identifyModel } from '../models/connect'
import { valueWithoutSecrets } from '../models/keys'
import { choosePricing } from '../models/prices'
import { lengthOf, MAX_EVIDENCE_LENGTH } from '../verifiers/judge-evidence'
import { ACCOUNT_PROMPT } from './prompts'
import { SIMULATED_PRICING } from './simulated-scanner'
import { countParts, presentTrial } from './transcript'

export const SCAN_CONCURRENCY = 8

const MEASURED_TRIALS = 100
/** JSON and code take more tokens than prose, for which four is usual. */
const CHARACTERS_PER_TOKEN = 3.5
/** Assumed, for what cannot be measured before the model has answered. */
const TOKENS = { reading: 200, account: 60, kinds: 400, assigning: 600, assignment: 20 }

/** The scan as a new Job, for either dispatcher. Its Trials are listed stage by stage. */
export function planScan(
  { job: scanned, keys }: ScanSelection,
  { model, ask, filter }: ScanRequest,
  max_spend_usd: number | null,
): NewJob {
  if (keys.length === 0) throw new TrialbookError('conflict', 'There is no Trial to scan.')
  const id = deriveId('job', randomUUID())
  const name = `Scan of ${scanned.name}`.slice(0, MAX_NAME_LENGTH)
  const used = Object.fromEntries(partsInUse(filter).map((part) => [part, filter[part]]))
  const scan = valueWithoutSecrets({ job_id: scanned.id, model, ask, filter: used, trials: keys.length })
  const stages = stagesOf(scan)
  const agent = { model, harness: null, version: null, content_hash: null, harness_hash: null }
  const job: JobPlan = {
    id,
    name,
    tags: [],
    created_at: timestamp(),
    origin: { kind: 'run', eval_file: '' },
    link: null,
    benchmark: { name, content_hash: null },
    agents: stages.map((stage) => ({ name: stage, ...agent, simulated: model === SIMULATED_SCANNER })),
    verifiers: [],
    attempts: 1,
    scan,
  }
  function planTask(task: string, input?: ExecutionKey): TaskPlan {
    const pin = pinTask({ data: digestOfValue({ id, task }), environment: null, verifiers: null })
    return { name: task, tags: [], instructions: null, input, verifiers: [], pin }
  }
  const ofTrials = keys.map((key) => planTask(key.trial_id, key))
  const ofNaming = ask ? [] : [planTask('kinds')]
  const trials = stages.flatMap((agent) =>
    (agent === 'name' ? ofNaming : ofTrials).map(({ name: task }) => ({
      id: deriveId('trl', { job: id, agent, task }),
      agent,
      task,
      attempt: 1,
    })),
  )
  const settings = { overrides: {}, retries: DEFAULT_RETRIES, max_spend_usd }
  return { job, tasks: mapByName([...ofTrials, ...ofNaming]), trials, settings }
}

/** Measures a random sample of the transcripts, and calls no model. */
export async function estimateScan(
  { keys, left_out, loadTrial }: ScanSelection,
  { model, findsKinds }: { model: string; findsKinds: boolean },
): Promise<ScanEstimate> {
  const simulated = model === SIMULATED_SCANNER
  const { providerId, modelId } = simulated ? { providerId: '', modelId: model } : identifyModel(model)
  const pricing = simulated ? SIMULATED_PRICING : await choosePricing({}, providerId)
  // Ids are hashes, so the lowest are a random sample.
  const sample = keys.toSorted((a, b) => (a.trial_id < b.trial_id ? -1 : 1)).slice(0, MEASURED_TRIALS)
  let [parts, characters, accounts] = [0, 0, 0]
  const weight = keys.length / sample.length
  for (const key of sample) {
    const { lines = [] } = (await presentTrial(await loadTrial(key), { withResults: findsKinds })) ?? {}
    parts += weight * countParts(lines, MAX_EVIDENCE_LENGTH)
    characters += weight * lengthOf(lines)
    if (findsKinds && lines.length > 0) accounts += weight
  }
  const namings = Number(accounts > 0)
  const named = Math.min(accounts * TOKENS.account, MAX_EVIDENCE_LENGTH / CHARACTERS_PER_TOKEN)
  const read = (characters + parts * ACCOUNT_PROMPT.length) / CHARACTERS_PER_TOKEN
  const input = Math.round(read + named + accounts * TOKENS.assigning)
  const output = parts * TOKENS.reading + namings * TOKENS.kinds + accounts * TOKENS.assignment
  return {
    trials: keys.length,
    left_out,
    calls: Math.round(parts + namings + accounts),
    input_tokens: input,
    cost_usd: priceAtBaseRates({ ...NO_TOKENS, input, output }, (tokens) => pricing.priceOf(tokens, modelId)),
    simulated,
  }
}
