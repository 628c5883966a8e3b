import { endOfWatch, type TrialProgress, type Watch } from '@/lib/domain/job/progress-event'
import type { ExecutionKey } from '@/lib/domain/recorder'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { isUnderWay, type TrialStatus } from '@/lib/domain/trial/status'
import { oneLine } from '@/lib/values/format'
import { parseJson, toText } from '@/lib/values/json'
import { loadBodies } from '../episodes/read-records'
import type { Store } from '../store'
import { getTrial } from '../trials/get-trial'
import { findTrial } from '../trials/trial-row'

const LINE_WIDTH = 140
const RECORDS_PER_READ = 50

function describeRecord(record: EpisodeRecord): string {
  if (record.kind === 'environment.reset') return `reset → ${toText(record.observation)}`
  if (record.kind === 'message') return `${record.role}: ${toText(record.content)}`
  if (record.kind === 'environment.step') {
    return `${record.action} ${toText(record.arguments)} → ${record.error ?? toText(record.observation)}`
  }
  return `model: ${record.error ?? (record.text || record.tool_calls.map((call) => call.function.name).join(', '))}`
}

async function* readRecords(
  store: Store,
  key: ExecutionKey,
  first: number,
  last: number,
): AsyncGenerator<EpisodeRecord> {
  for (let from = first; from <= last; from += RECORDS_PER_READ) {
    const bodies = await loadBodies(store, key, { from, to: Math.min(last, from + RECORDS_PER_READ - 1) })
    for (const body of bodies) yield parseJson(body) as EpisodeRecord
  }
}

/** A Trial's records after the cursor, and its statuses, until it ends or nobody is running its Job. */
export async function watchTrial(
  store: Store,
  idOrPrefix: string,
  cursor: number,
): Promise<Watch<TrialProgress>> {
  const { id: trial_id } = await findTrial(store, idOrPrefix)
  const told = new Map<number | null, TrialStatus>()

  function* tell(execution_id: number | null, status: TrialStatus, message = ''): Generator<TrialProgress> {
    if (told.get(execution_id) === status) return
    told.set(execution_id, status)
    yield { sequence: cursor, kind: 'status', trial_id, execution_id, status, message }
  }

  return async function* () {
    const { trial, job, executions } = await getTrial(store, trial_id)
    let earlier = 0
    for (const { execution_id, record_count, status, result } of executions) {
      const key = { trial_id, execution_id }
      for await (const record of readRecords(store, key, Math.max(cursor - earlier, 0) + 1, record_count)) {
        cursor = earlier + record.sequence
        const message = oneLine(describeRecord(record), LINE_WIDTH)
        yield { sequence: cursor, kind: record.kind, ...key, record: record.sequence, message }
      }
      earlier += record_count
      yield* tell(execution_id, status, (result?.error_code && result.error_message) ?? '')
    }
    const end = endOfWatch(isUnderWay(trial.status), job.interrupted)
    if (executions.length === 0 && !end) yield* tell(null, trial.status)
    return end
  }
}
