import type { StopReason } from '@/lib/domain/trial/execution'
import { STOP_REASON_CLAUSES } from '@/lib/domain/trial/reason'
import { countOf } from '@/lib/values/format'
import { type Finding, finding, recordLink, type Sample } from './finding'

/** Sequences of the records that carry an error. */
export interface RecordErrors {
  actions: Sample<number>
  calls: Sample<number>
}

const OWN_ENDINGS: readonly StopReason[] = ['environment_terminated', 'agent_finished', 'agent_response']

export function checkStopReason(reason: StopReason | null): Finding {
  if (reason === null) return finding('unrecorded', 'Stop reason: not recorded.')
  // The first check has reported any other ending as a problem already.
  return finding(
    OWN_ENDINGS.includes(reason) ? 'ok' : 'note',
    `It stopped when ${STOP_REASON_CLAUSES[reason]}.`,
  )
}

function reportErrors({ first, total }: Sample<number>, noun: string): Finding[] {
  if (total === 0) return []
  const text = `${countOf(total, noun)} ended in an error${total > first.length ? `. The first ${first.length}:` : '.'}`
  return [finding('problem', text, ...first.map((sequence) => recordLink(sequence)))]
}

export function checkErrors(
  { actions, calls }: RecordErrors,
  { recordCount, isImport }: { recordCount: number; isImport: boolean },
): Finding[] {
  if (recordCount === 0) return [finding('unrecorded', 'Actions and model calls: not recorded.')]
  const found = [...reportErrors(actions, 'tool call'), ...reportErrors(calls, 'model call')]
  if (found.length > 0) return found
  if (isImport)
    return [finding('note', 'No record is marked as an error, though not every source marks them.')]
  return [finding('ok', 'No tool call or model call ended in an error.')]
}
