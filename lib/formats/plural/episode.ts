import { agentUsageOfExecution, sumUsage, type Usage, usageOfCall } from '@/lib/domain/spend/usage'
import { type EpisodeRecord, episodeRecordSchema, usageOfRecords } from '@/lib/domain/trial/episode'
import { isPlainObject, toText } from '@/lib/values/json'
import { noticingUnread } from '@/lib/values/lenient'
import { everyLineOf } from '../files/json-lines'
import { checkShape, invalidAt, parseJsonAt } from '../files/parse'
import type { SourceFolder } from '../files/source-folder'
import { ignoreWarning, orWarn, type Warn } from '../import/import-format'
import { unreadFields, withFigures } from './episode-figures'
import { callUsageOf, COMPACTION_KIND, completeRow, isEpisodeRow } from './episode-row'

const EPISODE_KIND = /[{,]\s*"kind"\s*:\s*"(environment\.(reset|step)|model\.call)"/
const EPISODE_SCHEMA_KEY = /[{,]\s*"schema"\s*:\s*"plural\.episode\//

export interface Episode {
  records: EpisodeRecord[]
  /** False when a line could not be read, so that totals are only lower bounds. */
  isWhole: boolean
}

/** Works on the start of a file. Keys are sorted, so a long first line may show its kind and not its schema. */
export function looksLikeEpisode(head: string): boolean {
  const [first = ''] = head.trimStart().split('\n', 1)
  if (!first.startsWith('{') || !(EPISODE_KIND.test(first) || EPISODE_SCHEMA_KEY.test(first))) return false
  try {
    const row: unknown = JSON.parse(first)
    return isPlainObject(row) && 'kind' in row && ('sequence' in row || isEpisodeRow(row))
  } catch {
    return true
  }
}

/** The lines of an `episode.jsonl` as our records, numbered without gaps. `file` names it in warnings. */
export function parseEpisode(lines: Iterable<string>, file: string, warn: Warn): Episode {
  const episode: Episode = { records: [], isWhole: true }
  const sequences = new Map<unknown, number>()
  const unknownKinds = new Set<string>()
  const firstUnread = new Map<string, string>()

  function add(line: string, place: string): true {
    const written = parseJsonAt(line, () => place)
    if (!isPlainObject(written) || !written.kind) throw invalidAt(place, 'it is not a record with a kind.')
    const row = withFigures(written)
    const kind = toText(row.kind)
    if (!isEpisodeRow(row)) {
      unknownKinds.add(kind)
      return true
    }
    const sequence = episode.records.length + 1
    const parent = sequences.get(row.parent)
    const record = { ...completeRow(row, sequence), ...(parent && { parent }) }
    episode.records.push(checkShape(episodeRecordSchema, record, () => place))
    sequences.set(row.sequence ?? sequence, sequence)
    for (const field of unreadFields(row, record)) if (!firstUnread.has(field)) firstUnread.set(field, place)
    return true
  }

  let number = 0
  for (const line of lines) {
    number += 1
    const place = `${file}, line ${number}`
    // What is unread gets a closer warning here, by its line and field.
    const read = (): true => noticingUnread(ignoreWarning, () => add(line.trim(), place))
    if (line.trim() && !orWarn(warn, 'The line is left out.', read)) {
      episode.isWhole = false
    }
  }
  for (const [field, place] of firstUnread) {
    warn(`${place}: its ${field} cannot be read, so it is unknown here and in any later line like it.`)
  }
  for (const kind of unknownKinds) warn(`${file}: records of the unknown kind "${kind}" are not shown.`)
  return episode
}

export function readEpisode(folder: SourceFolder, path: string, warn: Warn): Episode {
  const file = folder.find(path)
  return parseEpisode(file === null ? [] : everyLineOf(file), folder.placeOf(path), warn)
}

/** A model that summarised the context was paid for too. */
export function usageOfEpisode({ records, isWhole }: Episode): Usage {
  const summaries = records
    .filter((record) => record.source_kind === COMPACTION_KIND)
    .map(callUsageOf)
    .filter((usage) => Object.values(usage).some((figure) => figure !== null))
  const calls = sumUsage([usageOfRecords(records), ...summaries.map((usage) => usageOfCall({ usage }))])
  const usage = agentUsageOfExecution(calls, { modelFree: false })
  return isWhole ? usage : { ...usage, executions_unrecorded: 1 }
}

export function turnsOf({ records }: Episode): number | null {
  return records.reduce((most, { turn }) => Math.max(most, turn ?? 0), 0) || null
}
