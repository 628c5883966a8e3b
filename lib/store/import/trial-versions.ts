import { and, asc, eq, inArray } from 'drizzle-orm'
import { executions, records, trials, verifierResults } from '@/db/schema'
import type { AppendRecordsStep, ExecutionStep } from '@/lib/domain/recorder'
import type { ExecutionResult, Receipt } from '@/lib/domain/trial/execution'
import { isExecuting } from '@/lib/domain/trial/status'
import type { TrialState } from '@/lib/domain/trial/trial'
import { groupBy } from '@/lib/results/group'
import { digestOfValue } from '@/lib/values/hash'
import { asStoredText } from '@/lib/values/scalars'
import { trialPages } from '../export/trial-pages'
import { stageRecords } from '../recorder/staged-step'
import type { Store } from '../store'

/** What tells one telling of a finished execution from another. */
interface Version {
  digest: string
  /** The digest of the Agent's part alone. */
  episode: string
  isScored: boolean
  isInvalidated: boolean
  /** The last time that it names, in milliseconds since 1970. */
  time: number | null
  hasHumanVerifier: boolean
  /** Null unless it is a trace. */
  callsInTrace: number | null
}

export interface VersionedTrial extends TrialState {
  /** One for each finished execution. */
  versions: Version[]
}

/** A person's grade changes a stored result, and so is no part of the digest. */
function versionOf(result: ExecutionResult, { started_at, completed_at, trace_id }: Receipt): Version {
  const { error_code, invalidated = null, output = null, turns, usage, verifier_results } = result
  const automatic = verifier_results.filter(({ kind }) => kind !== 'human')
  const times = [completed_at, ...automatic.map((each) => each.completed_at)].flatMap((time) => time ?? [])
  const spent = [usage.calls, usage.input_tokens, usage.output_tokens, usage.cost_usd]
  const episode = digestOfValue([started_at, completed_at, output, turns, spent])
  return {
    episode,
    isScored: verifier_results.length > 0,
    isInvalidated: invalidated !== null,
    digest: digestOfValue([
      [episode, error_code, invalidated],
      automatic.map(({ verifier_name, status, score, scores, passed, labels = [] }) => [
        verifier_name,
        status,
        score,
        scores,
        passed,
        labels,
      ]),
    ]),
    time: times.length > 0 ? Math.max(...times.map(Date.parse)) : null,
    hasHumanVerifier: automatic.length < verifier_results.length,
    callsInTrace: trace_id ? usage.calls : null,
  }
}

export async function loadVersionedTrials(store: Store, jobId: string): Promise<Map<string, VersionedTrial>> {
  const loaded = new Map<string, VersionedTrial>()
  for await (const page of trialPages(store, eq(trials.job_id, jobId))) {
    const ids = page.map(({ id }) => id)
    const finished = await store.db
      .select()
      .from(executions)
      .where(inArray(executions.trial_id, ids))
      .orderBy(asc(executions.execution_id))
    const scored = await store.db
      .select()
      .from(verifierResults)
      .where(inArray(verifierResults.trial_id, ids))
      .orderBy(asc(verifierResults.position))
    const results = groupBy(scored, (row) => `${row.trial_id} ${row.execution_id}`)
    for (const trial of page) loaded.set(trial.id, { ...trial, versions: [] })
    for (const { trial_id, execution_id, result, receipt } of finished) {
      const verifier_results = (results.get(`${trial_id} ${execution_id}`) ?? []).map((row) => row.result)
      loaded.get(trial_id)?.versions.push(versionOf({ ...result, verifier_results }, receipt))
    }
  }
  return loaded
}

/** The last stored record is not compared, since its source may still have been writing it. */
async function differsFromStored({ db }: Store, step: AppendRecordsStep): Promise<boolean> {
  const stored = await db
    .select({ text: records.search_text })
    .from(records)
    .where(and(eq(records.trial_id, step.trial_id), eq(records.execution_id, step.execution_id)))
    .orderBy(asc(records.sequence))
  return stageRecords(step).rows.some(
    ({ sequence, search_text = '' }) =>
      sequence < stored.length && stored[sequence - 1]?.text !== asStoredText(search_text),
  )
}

/** A source numbers a Trial's executions from 0, wherever they come among the stored ones. */
export function startingAt(first: number, steps: readonly ExecutionStep[]): ExecutionStep[] {
  return steps.map((step) => {
    const execution_id = first + step.execution_id
    if (step.type !== 'finish_execution') return { ...step, execution_id }
    return { ...step, execution_id, receipt: { ...step.receipt, execution_id } }
  })
}

/** How a source's telling of a Trial stands to the stored one. It is `ahead` when it only adds to it. */
type Standing = 'same' | 'ahead' | 'earlier' | 'changed'

/**
 * A version that was stored before is an old copy, unless it comes under the name of the latest copy: then the
 * source itself has gone back to it.
 */
export async function compareWithStored(
  store: Store,
  trial: VersionedTrial,
  { steps, isLatestFile }: { steps: readonly ExecutionStep[]; isLatestFile: boolean },
): Promise<Standing> {
  const told = steps.flatMap((step) =>
    step.type === 'finish_execution' ? versionOf(step.result, step.receipt) : [],
  )
  const current = trial.versions.slice(trial.superseded)
  const [last, lastStored] = [told.at(-1), current.at(-1)]
  if (last && told.some(({ digest }, index) => digest !== (current[index]?.digest ?? digest))) {
    // A trace happened once, so the copy with more of its calls is the fuller one, whatever their times.
    const moreCalls = (last.callsInTrace ?? 0) - (lastStored?.callsInTrace ?? 0)
    if (moreCalls !== 0) return moreCalls > 0 ? 'changed' : 'earlier'
    const wasStored = trial.versions.slice(0, trial.superseded).some(({ digest }) => digest === last.digest)
    const isOlder = (last.time ?? Infinity) < (lastStored?.time ?? -Infinity)
    const lacksScores =
      last.episode === lastStored?.episode && lastStored.isScored && !last.isScored && !last.isInvalidated
    return isOlder || lacksScores || (wasStored && !isLatestFile) ? 'earlier' : 'changed'
  }
  if (told.length < current.length) return 'earlier'
  const further = startingAt(trial.superseded, steps).filter(
    (step) => step.execution_id >= trial.versions.length,
  )
  if (!isExecuting(trial.status)) return further.length > 0 ? 'ahead' : 'same'
  for (const step of further) {
    const isOfOpen = step.type === 'append_records' && step.execution_id === trial.versions.length
    if (isOfOpen && (await differsFromStored(store, step))) return 'changed'
  }
  return 'ahead'
}
