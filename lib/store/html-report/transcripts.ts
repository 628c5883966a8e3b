import { buffer } from 'node:stream/consumers'
import { inArray } from 'drizzle-orm'
import mime from 'mime'
import { trials } from '@/db/schema'
import { isTrialbookError } from '@/lib/domain/errors'
import type { ExecutionKey } from '@/lib/domain/recorder'
import type { Artifact } from '@/lib/domain/trial/artifact'
import { sortByFigure } from '@/lib/results/group'
import { batchesOf } from '@/lib/values/iterables'
import { stringifyJson } from '@/lib/values/json'
import type { ReportLimits } from '@/lib/viewing/html-report'
import { isRaster } from '@/lib/viewing/raster'
import { pageOf, type TimelineEntry } from '@/lib/viewing/timeline'
import { readTimelineEntries } from '../episodes/read-records'
import type { Store } from '../store'
import { loadViewedTrials, type ViewedTrial } from '../trials/get-trial'
import { openArtifact } from '../trials/open-artifact'

const TRIALS_AT_ONCE = 25

export interface ReportedEpisode {
  /** From the first record on, as many as fit. */
  entries: TimelineEntry[]
  images: [path: string, url: string][]
}

/** What a Trial's page in a report is drawn from, beside its Job. */
export interface Transcript {
  detail: Omit<ViewedTrial, 'job' | 'agent' | 'viewer'>
  /** By the execution's id. */
  episodes: ReportedEpisode[]
}

async function loadEntries(
  store: Store,
  key: ExecutionKey,
  count: number,
  maxBytes: number,
): Promise<TimelineEntry[]> {
  const entries: TimelineEntry[] = []
  for (let from = 1, bytes = 0; from <= count;) {
    const page = pageOf(from, count)
    for (const entry of await readTimelineEntries(store, key, page)) {
      bytes += Buffer.byteLength(stringifyJson(entry))
      if (bytes > maxBytes) return entries
      entries.push(entry)
    }
    from = page.to + 1
  }
  return entries
}

/** Those that fit. One whose bytes are gone is left out like one that is too large. */
async function loadImages(
  store: Store,
  key: ExecutionKey,
  images: Artifact[],
  maxBytes: number,
): Promise<ReportedEpisode['images']> {
  const loaded: ReportedEpisode['images'] = []
  let left = maxBytes
  for (const { path, size } of images) {
    if (size > left) continue
    try {
      const bytes = await buffer(await openArtifact(store, key, path))
      loaded.push([path, `data:${mime.getType(path)};base64,${bytes.toString('base64')}`])
      left -= size
    } catch (error) {
      if (!isTrialbookError(error, 'not_found')) throw error
    }
  }
  return loaded
}

async function loadTranscript(
  store: Store,
  { job, agent, viewer, ...detail }: ViewedTrial,
  maxBytes: number,
): Promise<Transcript> {
  const episodes: ReportedEpisode[] = []
  for (const { execution_id, record_count, artifacts, result } of detail.executions) {
    const key = { trial_id: detail.trial.id, execution_id }
    const entries = await loadEntries(store, key, record_count, maxBytes)
    const drawn = stringifyJson([detail.task, result?.output, entries])
    const images = artifacts.filter(({ path }) => isRaster(path) && drawn.includes(stringifyJson(path)))
    episodes.push({ entries, images: await loadImages(store, key, images, maxBytes) })
  }
  return { detail, episodes }
}

async function* viewTrials(
  store: Store,
  trialIds: string[],
  viewer: string | null,
): AsyncGenerator<ViewedTrial> {
  for (const ids of batchesOf(trialIds, TRIALS_AT_ONCE)) {
    const rows = await store.db.select().from(trials).where(inArray(trials.id, ids))
    const ordered = sortByFigure(rows, ({ id }) => ids.indexOf(id))
    yield* await loadViewedTrials(store, ordered, viewer)
  }
}

/** Each as JSON, by its Trial's id. They are taken in the order given, until a limit is reached. */
export async function loadTranscripts(
  store: Store,
  trialIds: string[],
  viewer: string | null,
  limits: ReportLimits,
): Promise<Map<string, string>> {
  const transcripts = new Map<string, string>()
  let left = limits.bytes
  for await (const viewed of viewTrials(store, trialIds.slice(0, limits.transcripts), viewer)) {
    const json = stringifyJson(await loadTranscript(store, viewed, limits.executionBytes))
    const bytes = Buffer.byteLength(json)
    // A Trial that no report could hold must not keep the others out.
    if (bytes > limits.bytes) continue
    if (bytes > left) break
    left -= bytes
    transcripts.set(viewed.trial.id, json)
  }
  return transcripts
}
