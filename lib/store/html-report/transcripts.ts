import { buffer } from 'node:stream/consumers'
import mime from 'mime'
import { isTrialbookError } from '@/lib/domain/errors'
import type { ExecutionKey } from '@/lib/domain/recorder'
import type { Artifact } from '@/lib/domain/trial/artifact'
import { stringifyJson } from '@/lib/values/json'
import type { ReportLimits } from '@/lib/viewing/html-report'
import { isRaster } from '@/lib/viewing/raster'
import { pageOf, type TimelineEntry } from '@/lib/viewing/timeline'
import { listTimelineEntries } from '../episodes/read-records'
import type { Store } from '../store'
import { getTrialForViewer } from '../trials/get-trial'
import { openArtifact } from '../trials/open-artifact'

export interface ReportedEpisode {
  /** From the first record on, as many as fit. */
  entries: TimelineEntry[]
  images: [path: string, url: string][]
}

/** What a Trial's page in a report is drawn from, beside its Job. */
export interface Transcript {
  detail: Omit<Awaited<ReturnType<typeof getTrialForViewer>>, 'job' | 'agent' | 'viewer'>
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
    for (const entry of await listTimelineEntries(store, key, page)) {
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
  trialId: string,
  viewer: string | null,
  maxBytes: number,
): Promise<Transcript> {
  const { job, agent, viewer: _, ...detail } = await getTrialForViewer(store, trialId, viewer)
  const episodes: ReportedEpisode[] = []
  for (const { execution_id, record_count, artifacts, result } of detail.executions) {
    const key = { trial_id: trialId, execution_id }
    const entries = await loadEntries(store, key, record_count, maxBytes)
    const drawn = stringifyJson([detail.task, result?.output, entries])
    const images = artifacts.filter(({ path }) => isRaster(path) && drawn.includes(stringifyJson(path)))
    episodes.push({ entries, images: await loadImages(store, key, images, maxBytes) })
  }
  return { detail, episodes }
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
  for (const id of trialIds.slice(0, limits.transcripts)) {
    const json = stringifyJson(await loadTranscript(store, id, viewer, limits.executionBytes))
    const bytes = Buffer.byteLength(json)
    // A Trial that no report could hold must not keep the others out.
    if (bytes > limits.bytes) continue
    if (bytes > left) break
    left -= bytes
    transcripts.set(id, json)
  }
  return transcripts
}
