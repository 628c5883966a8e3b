import { basename } from 'node:path'
import { JsonText } from '../files/json-text'
import { hasJsonKey } from '../files/parse'
import { isZip, openZip } from '../files/zip'
import { type ImportFormat, type RunReader, type SourceFile, withFiles } from '../import/import-format'
import { warningOfUnread } from '../import/unread-values'
import { readEvalLog, readJsonLog, unzippedLog } from './containers'
import { readInspectLog } from './job'

/** A zip starts with about 30 bytes of fields, then the name of its first member. */
const FIRST_MEMBER =
  /^.{10,30}(?<![\w-]\/)(_journal\/|(header|summaries|reductions)\.json|samples\/.{0,300}_epoch_)/s
/** An index such as `logs.json` holds headers too, but under the names of their files. */
const FIRST_KEY =
  /^\s*\{\s*"(version|status|eval|plan|results|stats|error|invalidated|samples|reductions|tags|metadata)"\s*:/
const USUAL_START =
  /^\s*\{\s*"version"\s*:\s*\d+\s*,\s*"status"\s*:\s*("(started|success|cancelled|error)"\s*,\s*"eval"|$)/

function isJsonLog(head: string): boolean {
  const hasKeys = (...keys: string[]): boolean => keys.every((key) => hasJsonKey(head, key))
  if (USUAL_START.test(head)) return true
  return FIRST_KEY.test(head) && (hasKeys('eval', 'task', 'model') || hasKeys('samples', 'epoch', 'target'))
}

/** An unzipped `.eval` is found by its header. Its samples would otherwise each pass for a chat. */
function matchUnzipped({ folder, path }: SourceFile): RunReader | null {
  const isJournal = path === 'start.json' && folder.name === '_journal'
  if (path !== 'header.json' && !isJournal) return null
  const root = isJournal ? folder.within('..') : folder
  const log = unzippedLog(root)
  if (!log.names.some((name) => name.includes('/'))) return null
  const read: RunReader = (warn) => readInspectLog(readEvalLog(log, root.placeOf('.')), root.name, warn)
  return withFiles(read, root, log.names)
}

export const inspectFormat: ImportFormat = {
  lookedFor: 'an Inspect log: a .eval zip, or a JSON object with eval and samples',
  matchFile(source) {
    const { folder, path, head } = source
    const place = folder.placeOf(path)
    const name = basename(path)
    if (isJsonLog(head)) {
      const read: RunReader = (warn) =>
        readInspectLog(readJsonLog(JsonText.ofFile({ folder, path }), place), name, warn)
      return matchUnzipped(source) ?? read
    }
    const file = isZip(head) && FIRST_MEMBER.test(head) && folder.find(path)
    if (!file) return null
    return async (warn) => {
      const zip = await openZip(file, place)
      // Whoever called stopped listening at that wait.
      return warningOfUnread(() => readInspectLog(readEvalLog(zip, place), name, warn), place, warn)
    }
  },
}
