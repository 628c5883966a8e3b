import { lstatSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { z } from 'zod'
import { isTrialbookError, messageOf, TrialbookError } from '@/lib/domain/errors'
import { groupBy } from '@/lib/results/group'
import { checkRun } from './check-run'
import { invalidAt } from './files/parse'
import { describeMissingContent, SourceFolder } from './files/source-folder'
import { isZip } from './files/zip'
import { harborFormat } from './harbor/reader'
import { type ImportFormat, isUnreadable, orWarn, type RunReader, type Warn } from './import/import-format'
import { warningOfUnread } from './import/unread-values'
import { inspectFormat } from './inspect/reader'
import { jobFolderFormat } from './job-folder/import'
import { langfuseFormat } from './langfuse/reader'
import { otlpFormat } from './otlp/reader'
import { lmEvalFormat } from './lm-eval/reader'
import { episodeFormat } from './plural/lone-episode'
import { pluralFormat } from './plural/reader'
import { promptfooFormat } from './promptfoo/reader'
import { rubyLlmFormat } from './rubyllm/reader'
import { sessionFormat } from './sessions/reader'
import { sweBenchFormat } from './swe-bench/reader'
import { tau2BenchFormat } from './tau2-bench/reader'
import { tauBenchFormat } from './tau-bench/reader'
import { transcriptFormat } from './transcripts/reader'

const FORMATS: readonly ImportFormat[] = [
  jobFolderFormat,
  harborFormat,
  inspectFormat,
  tauBenchFormat,
  tau2BenchFormat,
  sweBenchFormat,
  lmEvalFormat,
  sessionFormat,
  pluralFormat,
  rubyLlmFormat,
  episodeFormat,
  promptfooFormat,
  otlpFormat,
  langfuseFormat,
  // Last, since other formats hold messages too.
  transcriptFormat,
]
const MAX_SEARCH_DEPTH = 8
const MAX_CAUSES_SHOWN = 5

interface Listeners {
  warn: Warn
  /** For a zip that is no format's own. */
  onZip: (path: string) => void
}

function checked(read: RunReader, place: string): RunReader {
  const { files, piece } = read
  return Object.assign(
    async (warn: Warn) => checkRun(await warningOfUnread(read, place, warn), place, warn),
    { files, piece },
  )
}

/** The runs that the pieces among these make together. */
export function joinPieces(runs: readonly RunReader[]): RunReader[] {
  const groups = groupBy(
    runs.flatMap(({ piece }) => piece ?? []),
    ({ group }) => group,
  )
  return [...groups.values()]
    .flatMap((pieces) => pieces[0]?.join(pieces.map(({ value }) => value)) ?? [])
    .map(({ read, place }) => checked(read, place))
}

function firstMatch(
  place: string,
  match: (format: ImportFormat) => RunReader | null | undefined,
): RunReader[] {
  for (const format of FORMATS) {
    const read = match(format)
    if (read) return [checked(read, place)]
  }
  return []
}

function runsInFile(
  folder: SourceFolder,
  path: string,
  { warn, onZip }: Listeners,
  isNamed = false,
): RunReader[] {
  const head = folder.readHead(path)
  const missing = (isNamed || /\.(jsonl?|traj|eval|zip)$/.test(path)) && describeMissingContent(head)
  if (missing && isNamed) throw invalidAt(folder.placeOf(path), missing)
  if (missing) warn(`${folder.placeOf(path)}: ${missing}`)
  const runs = firstMatch(folder.placeOf(path), (format) =>
    format.matchFile?.({ folder, path, head, isNamed }),
  )
  // Spreadsheets and packages are zips too, and a search should not unpack them all.
  if (runs.length === 0 && isZip(head) && (isNamed || /\.zip$/i.test(path))) onZip(folder.placeOf(path))
  return runs
}

/** A continuation or a subagent is part of the run that refers to it. Of files that refer to each other, the first leads. */
function withoutFoldedRuns(runs: readonly RunReader[]): RunReader[] {
  const folded = new Set<string>()
  const mostFilesFirst = runs.toSorted((a, b) => (b.files?.length ?? 0) - (a.files?.length ?? 0))
  const leading = new Set(
    mostFilesFirst.filter(({ files = [] }) => {
      if (files[0] !== undefined && folded.has(files[0])) return false
      for (const file of files) folded.add(file)
      return true
    }),
  )
  return runs.filter((run) => leading.has(run))
}

/** A folder that is a run is not searched further. */
function runsInFolder(folder: SourceFolder, depth: number, listeners: Listeners): RunReader[] {
  const whole = firstMatch(folder.placeOf('.'), (format) => format.matchFolder?.(folder))
  if (whole.length > 0) return whole
  const { files, folders } = folder.list()
  const searched = depth < MAX_SEARCH_DEPTH ? folders.filter((name) => name !== 'node_modules') : []
  if (depth === MAX_SEARCH_DEPTH && folders.length > 0) {
    listeners.warn(
      `${folder.placeOf('.')}: its folders lie past the limit of ${MAX_SEARCH_DEPTH} levels, and were not searched.`,
    )
  }
  const tolerate = (find: () => RunReader[]): RunReader[] =>
    orWarn(listeners.warn, 'It was not searched.', find) ?? []
  return [
    ...files.flatMap((path) => tolerate(() => runsInFile(folder, path, listeners))),
    ...searched.flatMap((path) => tolerate(() => runsInFolder(folder.within(path), depth + 1, listeners))),
  ]
}

function search(path: string, listeners: Listeners): RunReader[] {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats) throw invalidAt(path, 'there is no such file or folder.')
  if (stats.isDirectory()) return withoutFoldedRuns(runsInFolder(new SourceFolder(path), 0, listeners))
  const { folder, name } = folderOfFile(path)
  const runs = runsInFile(folder, name, listeners, true)
  // A JSON error tells the user more than "no run found".
  if (runs.length === 0 && /^\s*[[{]/.test(folder.readHead(name)) && name.endsWith('.json')) {
    folder.readJson(name, z.unknown())
  }
  return runs
}

/** A link that the user names is followed, as links within a folder are not. */
function folderOfFile(path: string): { folder: SourceFolder; name: string } {
  const file = lstatSync(path).isSymbolicLink() ? realpathSync(path) : path
  return { folder: new SourceFolder(dirname(file)), name: basename(file) }
}

/** Nothing at `path` is a run. The message goes on to list the formats, and what could not be read. */
export class NoRunError extends TrialbookError {
  readonly summary: string

  constructor(path: string, warnings: string[]) {
    const summary = `${path}: no run was found.`
    const lookedFor = FORMATS.map((format) => `  - ${format.lookedFor}`)
    const lines = [`${summary} Looked for:`, ...lookedFor, ...warnings.slice(0, MAX_CAUSES_SHOWN)]
    super('invalid_input', lines.join('\n'))
    this.summary = summary
  }
}

/** The runs in a file, or anywhere under a folder. Throws when there is neither a run nor a zip to hold one. */
export function findRuns(path: string, warn: Warn, onZip?: Listeners['onZip']): RunReader[] {
  const warnings: string[] = []
  const zips: string[] = []
  let runs: RunReader[]
  try {
    runs = search(path, { warn: (message) => warnings.push(message), onZip: (zip) => zips.push(zip) })
  } catch (error) {
    throw isUnreadable(error) && !isTrialbookError(error) ? invalidAt(path, messageOf(error)) : error
  }
  if (runs.length + zips.length === 0) {
    throw new NoRunError(path, warnings)
  }
  for (const warning of warnings) warn(warning)
  for (const zip of zips) onZip?.(zip)
  return runs
}
