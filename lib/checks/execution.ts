import { type ExecutionResult, FAILURES } from '@/lib/domain/trial/execution'
import { STOP_REASON_CLAUSES, wasCutShort } from '@/lib/domain/trial/reason'
import { countOf } from '@/lib/values/format'
import { errorLabel } from '@/lib/viewing/labels'
import { type EvidenceLink, type Finding, finding, RECEIPT_LINK, recordLink, type Sample } from './finding'

const FAULT_CLAUSES = {
  unlisted: 'is in the receipt, but was never stored',
  gone: 'is gone from the store',
  changed: 'has changed in the store, and no longer matches its hash',
  file_gone: "is gone from the Job's folder",
  file_changed: "has changed in the Job's folder, and no longer matches its hash",
}

export interface ArtifactFault {
  path: string
  kind: keyof typeof FAULT_CLAUSES
}

export interface ArtifactAudit {
  count: number
  /** How many the receipt has a hash for. The others are held against the hash taken as they were stored. */
  in_receipt: number
  /** The Job's folder is on this machine, and its files were hashed too. */
  in_folder: boolean
  faults: Sample<ArtifactFault>
}

const ARTIFACTS_LINK: EvidenceLink = { label: 'Artifacts', to: { kind: 'tab', tab: 'artifacts' } }

export function checkEnding(result: ExecutionResult, recordCount: number, isImport: boolean): Finding {
  const link = recordCount > 0 ? recordLink(recordCount, 'Last record') : RECEIPT_LINK
  // Something else may have broken after the episode, such as a Verifier.
  const brokeElsewhere = result.error_code !== null && FAILURES[result.error_code].culprit !== 'agent'
  if (result.stop_reason && wasCutShort(result.stop_reason) && !brokeElsewhere)
    return finding('problem', `The episode was cut short: ${STOP_REASON_CLAUSES[result.stop_reason]}.`, link)
  if (result.error_code)
    return finding('problem', `The execution broke: ${errorLabel(result.error_code)}.`, link)
  if (result.status === 'cancelled') return finding('problem', 'The execution was cancelled.', link)
  if (result.error_message !== null) return finding('problem', 'The execution met an error on its way.', link)
  // A bare transcript is imported as a success, though it does not say how it ended.
  if (isImport && result.stop_reason === null && result.verifier_results.length === 0) {
    return finding('unrecorded', 'Whether the execution succeeded: not recorded.')
  }
  return finding('ok', 'The execution ran to its end.')
}

/** `earlier` holds the results of the executions before this one, in order. */
export function checkRetries(earlier: readonly (ExecutionResult | null)[]): Finding[] {
  if (earlier.length === 0) return []
  const links = earlier.map((result, executionId): EvidenceLink => {
    const cause = result?.error_code ? errorLabel(result.error_code) : 'cancelled'
    return { label: `Execution ${executionId} (${cause})`, to: { kind: 'execution', executionId } }
  })
  return [
    finding('problem', `It follows ${countOf(earlier.length, 'execution')} that did not finish.`, ...links),
  ]
}

export function checkArtifacts({ count, in_receipt, in_folder, faults }: ArtifactAudit): Finding[] {
  if (count === 0) return [finding('unrecorded', 'Artifacts: not recorded.')]
  if (faults.total > 0) {
    const texts = faults.first.map(({ path, kind }) => `"${path}" ${FAULT_CLAUSES[kind]}.`)
    const more = faults.total - texts.length
    if (more > 0) texts.push(`The artifacts have ${countOf(more, 'more fault')}.`)
    return texts.map((text) => finding('problem', text, ARTIFACTS_LINK))
  }
  const hashes = in_receipt === count ? 'in the receipt' : 'taken when it was stored'
  const places = in_folder ? "in the store and in the Job's folder" : 'in the store'
  const text = `${countOf(count, 'artifact')} ${places}, ${count > 1 ? 'each ' : ''}true to the hash ${hashes}.`
  return [finding('ok', text, ARTIFACTS_LINK)]
}
