import { hasJsonKey } from '../files/parse'
import type { ImportFormat } from '../import/import-format'
import { LOCK_FILE } from './documents'
import { readPluralJob } from './job'

const LOCK_KEYS = ['agent_digests', 'task_pins', 'spec_hash']

export const pluralFormat: ImportFormat = {
  lookedFor: 'a Plural job: a folder with a config.json, and a lock.json that has agent_digests',
  matchFolder(folder) {
    const head = folder.readHead(LOCK_FILE)
    return LOCK_KEYS.some((key) => hasJsonKey(head, key)) ? (warn) => readPluralJob(folder, warn) : null
  },
}
