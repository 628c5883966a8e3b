import { lstatSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { z } from 'zod'
import { isTrialbookError, messageOf } from '@/lib/domain/errors'
import { invalidAt } from './files/parse'
import { describeHollow, SourceFolder } from './files/source-folder'
import { harborFormat } from './harbor/reader'
import { type ImportFormat, isUnreadable, orWarn, type RunReader, type Warn } from './import/import-format'
import { inspectFormat } from './inspect/reader'
import { episodeFormat } from './plural/lone-episode'
import { tauBenchFormat } from './tau-bench/reader'

const FORMATS: readonly ImportFormat[] = [harborFormat, inspectFormat, tauBenchFormat, episodeFormat]
const MAX_SEARCH_DEPTH = 8
const MAX_CAUSES_SHOWN = 5

function firstMatch(match: (format: ImportFormat) => RunReader | null | undefined): RunReader[] {
  for (const format of FORMATS) {
    const reader = match(format)
    if (reader) return [reader]
  }
  return []
}

function runsInFile(folder: SourceFolder, path: string, warn: Warn): RunReader[] {
  const head = folder.readHead(path)
  const hollow = path.endsWith('.json') && describeHollow(head)
  if (hollow) warn(`${folder.placeOf(path)}: ${hollow}`)
  return firstMatch((format) => format.matchFile?.({ folder, path, head }))
}

/** A folder that is a run is not searched further. */
function runsInFolder(folder: SourceFolder, depth: number, warn: Warn): RunReader[] {
  const whole = firstMatch((format) => format.matchFolder?.(folder))
  if (whole.length > 0) return whole
  const { files, folders } = folder.list()
  const searched = depth < MAX_SEARCH_DEPTH ? folders.filter((name) => name !== 'node_modules') : []
  const tolerate = (find: () => RunReader[]): RunReader[] => orWarn(warn, 'It was not searched.', find) ?? []
  return [
    ...files.flatMap((path) => tolerate(() => runsInFile(folder, path, warn))),
    ...searched.flatMap((path) => tolerate(() => runsInFolder(folder.within(path), depth + 1, warn))),
  ]
}

function search(path: string, warn: Warn): RunReader[] {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats) throw invalidAt(path, 'there is no such file or folder.')
  if (stats.isDirectory()) return runsInFolder(new SourceFolder(path), 0, warn)
  const { folder, name } = folderOfFile(path)
  const runs = runsInFile(folder, name, warn)
  // Broken JSON is a better answer than "no run".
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

/** The runs in a file, or anywhere under a folder. Throws when there is none. */
export function findRuns(path: string, warn: Warn): RunReader[] {
  const warnings: string[] = []
  let runs: RunReader[]
  try {
    runs = search(path, (message) => warnings.push(message))
  } catch (error) {
    throw isUnreadable(error) && !isTrialbookError(error) ? invalidAt(path, messageOf(error)) : error
  }
  if (runs.length === 0) {
    const lookedFor = FORMATS.map((format) => `  - ${format.lookedFor}`)
    const lines = ['no run was found. Looked for:', ...lookedFor, ...warnings.slice(0, MAX_CAUSES_SHOWN)]
    throw invalidAt(path, lines.join('\n'))
  }
  for (const warning of warnings) warn(warning)
  return runs
}
