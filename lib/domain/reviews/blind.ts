import type { EpisodeRecord } from '../episode'
import { UNREPORTED_CALL } from '../usage'

/** A record without what would tell a reviewer whose work it is or how it scored. Its text is never altered. */
export function blindRecord(record: EpisodeRecord): EpisodeRecord {
  const untimed = { started_at: null, ended_at: null, duration_ms: null }
  switch (record.kind) {
    case 'model.call':
      return { ...record, ...untimed, model: null, usage: UNREPORTED_CALL, estimated_cost_usd: null }
    case 'environment.step':
      return { ...record, ...untimed, reward: null, info: {} }
    case 'environment.reset':
      return { ...record, ...untimed, info: {} }
    case 'message':
      return { ...record, ...untimed }
  }
}
