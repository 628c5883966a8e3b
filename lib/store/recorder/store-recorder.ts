import type { ArtifactContent } from '@/lib/domain/artifact'
import { stringifyJson } from '@/lib/domain/json'
import type { Recorder, Step } from '@/lib/domain/recorder'
import { foldForSearch, textOfRecord } from '@/lib/domain/viewing/search'
import type { Store } from '../store'
import type { StagedStep } from './staged-step'
import { writeBatch } from './write-batch'

const MAX_BATCH_ROWS = 2_000
const MAX_BATCH_BYTES = 4_000_000

/** Does the slow work, such as storing a blob, ahead of the transaction. */
async function stage(store: Store, step: Step): Promise<StagedStep> {
  if (step.type === 'add_artifact') {
    const { content, ...artifact } = step
    return { ...artifact, ...(await store.blobs.put(content)) }
  }
  if (step.type !== 'append_records') return step
  const rows = step.records.map((record) => {
    const { sequence, kind, turn } = record
    const reward = record.kind === 'environment.step' ? record.reward : null
    const search_text = foldForSearch(textOfRecord(record))
    return {
      sequence,
      kind,
      turn,
      has_error: record.error !== null,
      reward,
      search_text,
      body: stringifyJson(record),
    }
  })
  return { type: step.type, trial_id: step.trial_id, execution_id: step.execution_id, rows }
}

function weigh(step: StagedStep): { rows: number; bytes: number } {
  if (step.type === 'plan_trials') return { rows: step.tasks.length + step.trials.length, bytes: 0 }
  if (step.type === 'add_artifact') return { rows: 1, bytes: step.size }
  if (step.type !== 'append_records') return { rows: 1, bytes: 0 }
  return { rows: step.rows.length, bytes: step.rows.reduce((sum, { body }) => sum + body.length, 0) }
}

/** Deleting another Job removes the blobs that no stored artifact uses, and so may have taken a staged one. */
async function restoreBlobs({ blobs }: Store, contents: Map<string, ArtifactContent>): Promise<void> {
  for (const [sha256, content] of contents) if (!(await blobs.has(sha256))) await blobs.put(content)
}

/** The one way into the database. Each batch of steps is one transaction. */
export function createStoreRecorder(
  store: Store,
  jobId: string,
  write = (steps: StagedStep[]): Promise<void> => writeBatch(store, jobId, steps),
): Recorder {
  let batch = { steps: [] as StagedStep[], contents: new Map<string, ArtifactContent>(), rows: 0, bytes: 0 }
  let written = Promise.resolve()

  function flush(): Promise<void> {
    const { steps, contents } = batch
    batch = { steps: [], contents: new Map(), rows: 0, bytes: 0 }
    // Once a batch has failed so does every later one, since it would leave a gap in the Job.
    if (steps.length > 0) written = written.then(() => write(steps)).then(() => restoreBlobs(store, contents))
    return written
  }

  async function record(step: Step): Promise<void> {
    const staged = await stage(store, step)
    const { rows, bytes } = weigh(staged)
    batch.steps.push(staged)
    if ('content' in step && 'sha256' in staged) batch.contents.set(staged.sha256, step.content)
    batch.rows += rows
    batch.bytes += bytes
    if (batch.rows < MAX_BATCH_ROWS && batch.bytes < MAX_BATCH_BYTES) return
    // The source fills the next batch while this one is written. A failure shows at the next wait.
    await written
    flush().catch(() => {})
  }

  return { record, flush }
}
