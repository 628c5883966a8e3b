import { asc, inArray } from 'drizzle-orm'
import { artifacts, executions, records, reviews, verifierResults } from '@/db/schema'
import type { TrialPlan } from '@/lib/domain/job/plan'
import type { StoredExecution, StoredJob } from '@/lib/domain/job/stored-job'
import type { ExecutionKey } from '@/lib/domain/recorder'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { selectedExecutionId } from '@/lib/domain/trial/status'
import { groupBy } from '@/lib/results/group'
import { parseJson } from '@/lib/values/json'
import { artifactStep } from '../export/execution-steps'
import type { Store } from '../store'

const FIRST_LENGTH = 4
const MAX_LENGTH = 256
const MAX_CHARACTERS = 2_000_000

interface ReadTrials {
  load(key: ExecutionKey): Promise<StoredExecution | null>
  /** The size of their records. */
  characters: number
}

/** Reads the rows of all these Trials, and gives what makes an execution of them. */
async function readTrials(store: Store, ids: string[]): Promise<ReadTrials> {
  const { db } = store
  const { trial_id, execution_id, body, sequence } = records
  const recordRows = await db
    .select({ trial_id, execution_id, body })
    .from(records)
    .where(inArray(trial_id, ids))
    .orderBy(asc(sequence))
  const artifactRows = await db
    .select()
    .from(artifacts)
    .where(inArray(artifacts.trial_id, ids))
    .orderBy(asc(artifacts.path))
  const reviewRows = await db
    .select()
    .from(reviews)
    .where(inArray(reviews.trial_id, ids))
    .orderBy(asc(reviews.position))
  const resultRows = await db
    .select()
    .from(verifierResults)
    .where(inArray(verifierResults.trial_id, ids))
    .orderBy(asc(verifierResults.position))
  // Read last, so that a Job which is deleted meanwhile gives no execution, and not a part of one.
  const finished = await db.select().from(executions).where(inArray(executions.trial_id, ids))
  async function load(key: ExecutionKey): Promise<StoredExecution | null> {
    const isOwn = (row: ExecutionKey): boolean =>
      row.trial_id === key.trial_id && row.execution_id === key.execution_id
    const execution = finished.find(isOwn)
    if (!execution) return null
    return {
      result: { ...execution.result, verifier_results: resultRows.filter(isOwn).map(({ result }) => result) },
      receipt: execution.receipt,
      records: recordRows.filter(isOwn).map((row) => parseJson(row.body) as EpisodeRecord),
      artifacts: await Promise.all(artifactRows.filter(isOwn).map((row) => artifactStep(store, row))),
      reviews: reviewRows.filter((row) => row.trial_id === key.trial_id).map(({ review }) => review),
    }
  }
  return { load, characters: recordRows.reduce((sum, row) => sum + row.body.length, 0) }
}

/** Of one Agent's Trials. */
interface Stretch extends ReadTrials {
  ids: Set<string>
  /** How many of them have been asked for. */
  used: number
}

/** Twice what was used of the last stretch, so that a Job whose Tasks were reordered wastes little. */
function nextLength(last: Stretch | undefined): number {
  if (!last) return FIRST_LENGTH
  const fitting = Math.floor((MAX_CHARACTERS * last.ids.size) / Math.max(1, last.characters))
  return Math.max(1, Math.min(2 * last.used, fitting, MAX_LENGTH))
}

/** A query costs more than its rows. So an execution is read together with those that its Agent played next. */
export function createExecutionLoader(
  store: Store,
  trials: readonly TrialPlan[],
): StoredJob['loadExecution'] {
  const byAgent = groupBy(trials, ({ agent }) => agent)
  const places = new Map([...byAgent.values()].flatMap((own) => own.map(({ id }, index) => [id, index])))
  const latest = new Map<string, Promise<Stretch | undefined>>()

  async function findStretch({ id, agent }: TrialPlan, last: Stretch | undefined): Promise<Stretch> {
    if (last?.ids.has(id)) return { ...last, used: last.used + 1 }
    const start = places.get(id)!
    const ids = byAgent
      .get(agent)!
      .slice(start, start + nextLength(last))
      .map((each) => each.id)
    return { ...(await readTrials(store, ids)), ids: new Set(ids), used: 1 }
  }

  return async (trial) => {
    const execution_id = selectedExecutionId(trial)
    if (execution_id === null) return null
    const stretch = Promise.resolve(latest.get(trial.agent)).then((last) => findStretch(trial, last))
    // A read that fails is this caller's to report, and the next one starts anew.
    latest.set(
      trial.agent,
      stretch.catch(() => undefined),
    )
    return (await stretch).load({ trial_id: trial.id, execution_id })
  }
}
