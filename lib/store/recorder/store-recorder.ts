import { setImmediate } from 'node:timers/promises'
import type { AddArtifactStep, Recorder, Step } from '@/lib/domain/recorder'
import { type ArtifactContent, isFile } from '@/lib/domain/trial/artifact'
import { batchesOf } from '@/lib/values/iterables'
import { stringifyJson } from '@/lib/values/json'
import type { PreviousRecord } from '@/lib/viewing/timeline'
import { blobOfBytes } from '../blobs'
import { toSmallText } from '../small-blobs'
import type { Store } from '../store'
import { stageArtifact, type StagedStep, stageRecords, takeContent } from './staged-step'
import { writeBatch } from './write-batch'

const MAX_BATCH_ROWS = 2_000
const MAX_BATCH_BYTES = 4_000_000
const MAX_PUTS_AT_ONCE = 64
/** A source may never wait for I/O, so the event loop is given a pause this often, for the database and the pages. */
const MAX_BUSY_MS = 1

interface StoreRecorder extends Recorder {
  /** Flushes with another writer, which may add to the transaction. It is called even with no steps. */
  flushThrough<Result>(writer: (steps: StagedStep[]) => Promise<Result>): Promise<Result>
}

interface Options {
  isOneBatch?: boolean
  /** Puts short text artifacts in the database, and not in the blob store. */
  keepsSmallBlobs?: boolean
  /** Is told of each batch's blobs before those that are held in memory are stored. */
  beforeBlobs?(digests: string[]): Promise<void>
}

interface Batch {
  steps: StagedStep[]
  /** Of the artifacts among them, by digest. */
  contents: Map<string, ArtifactContent>
  rows: number
  bytes: number
}

function emptyBatch(): Batch {
  return { steps: [], contents: new Map(), rows: 0, bytes: 0 }
}

/** Blobs that are stored together share their waits for the disk. A large file was stored when its step came. */
async function storeBlobs({ blobs }: Store, contents: Batch['contents']): Promise<void> {
  const inMemory = [...contents.values()].filter((content) => !isFile(content))
  for (const group of batchesOf(inMemory, MAX_PUTS_AT_ONCE))
    await Promise.all(group.map((content) => blobs.put(content)))
}

/** Deleting another Job removes the blobs that no stored artifact uses, and so may have taken a staged one. */
async function restoreBlobs({ blobs }: Store, contents: Batch['contents']): Promise<void> {
  for (const [sha256, content] of contents) if (!(await blobs.has(sha256))) await blobs.put(content)
}

/** The one way into the database. Each batch of steps is one transaction, which begins once its blobs are stored. */
export function createStoreRecorder(
  store: Store,
  jobId: string,
  write = (steps: StagedStep[]): Promise<void> => writeBatch(store, jobId, steps),
  { isOneBatch = false, keepsSmallBlobs = false, beforeBlobs }: Options = {},
): StoreRecorder {
  let batch = emptyBatch()
  let written: Promise<unknown> = Promise.resolve()
  let pausedAt = performance.now()
  /** By Trial, while it is under way. */
  const lastRecords = new Map<string, PreviousRecord>()

  function flushThrough<Result>(writer: (steps: StagedStep[]) => Promise<Result>): Promise<Result> {
    const { steps, contents } = batch
    batch = emptyBatch()
    // The blobs do not wait for the batch before, but their failure does.
    const announced = contents.size > 0 ? beforeBlobs?.([...contents.keys()]) : undefined
    const stored = Promise.resolve(announced).then(() => storeBlobs(store, contents))
    stored.catch(() => {})
    // Once a batch has failed so does every later one, since it would leave a gap in the Job.
    const result = written.then(async () => {
      await stored
      const value = await writer(steps)
      await restoreBlobs(store, contents)
      return value
    })
    written = result
    return result
  }

  async function flush(): Promise<void> {
    await (batch.steps.length > 0 ? flushThrough(write) : written)
  }

  function add(step: StagedStep, rows = 1, bytes = 0): void {
    batch.steps.push(step)
    batch.rows += rows
    batch.bytes += bytes
  }

  async function addArtifact(step: AddArtifactStep): Promise<void> {
    const content = takeContent(step.content)
    const blob = isFile(content) ? await store.blobs.put(content) : blobOfBytes(content)
    const smallText = (keepsSmallBlobs ? toSmallText(content) : null) ?? undefined
    if (smallText === undefined) batch.contents.set(blob.sha256, content)
    // A large file counts too, so that its batch soon names it.
    add({ ...stageArtifact(step, blob), smallText }, 1, blob.size)
  }

  async function record(step: Step): Promise<void> {
    if (step.type === 'finish_execution') lastRecords.delete(step.trial_id)
    if (step.type === 'add_artifact') await addArtifact(step)
    else if (step.type === 'plan_trials')
      add(step, step.tasks.length + step.trials.length, stringifyJson(step.tasks).length)
    else if (step.type === 'annotate') add(step, step.annotations.length)
    else if (step.type === 'append_records') {
      const staged = stageRecords(step, lastRecords.get(step.trial_id))
      const last = step.records.at(-1)
      if (last) lastRecords.set(step.trial_id, { kind: last.kind, parent: last.parent })
      const bytes = staged.rows.reduce((sum, { body }) => sum + body.length, 0)
      add(staged, staged.rows.length, bytes)
    } else if (step.type === 'finish_execution') add(step, 1, stringifyJson(step.result.output).length)
    else add(step)

    if (!isOneBatch && (batch.rows >= MAX_BATCH_ROWS || batch.bytes >= MAX_BATCH_BYTES)) {
      // The source fills the next batch while this one is written. A failure shows at the next wait.
      const previous = written
      flush().catch(() => {})
      await previous
    }
    if (performance.now() - pausedAt < MAX_BUSY_MS) return
    await setImmediate()
    pausedAt = performance.now()
  }

  return { record, flush, flushThrough }
}
