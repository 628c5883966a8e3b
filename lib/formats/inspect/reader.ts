import { basename } from 'node:path'
import { JsonText } from '../files/json-text'
import { hasJsonKey } from '../files/parse'
import { isZip, openZip } from '../files/zip'
import type { ImportFormat } from '../import/import-format'
import { warningOfUnread } from '../import/unread-values'
import { readEvalLog, readJsonLog } from './containers'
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

export const inspectFormat: ImportFormat = {
  lookedFor: 'an Inspect log: a .eval zip, or a JSON object with eval and samples',
  matchFile({ folder, path, head }) {
    const place = folder.placeOf(path)
    const source = basename(path)
    if (isJsonLog(head))
      return (warn) => readInspectLog(readJsonLog(JsonText.ofFile({ folder, path }), place), source, warn)
    const file = isZip(head) && FIRST_MEMBER.test(head) && folder.find(path)
    if (!file) return null
    return async (warn) => {
      const zip = await openZip(file, place)
      // Whoever called stopped listening at that wait.
      return warningOfUnread(() => readInspectLog(readEvalLog(zip, place), source, warn), place, warn)
    }
  },
}
