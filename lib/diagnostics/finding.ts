/** A place that supports a finding. */
export type Evidence =
  | { kind: 'record'; sequence: number }
  | { kind: 'tab'; tab: 'task' | 'artifacts' | 'receipt' }
  | { kind: 'execution'; executionId: number }
  | { kind: 'verifier'; position: number }
  | { kind: 'compare'; jobIds: string[] }

export interface EvidenceLink {
  label: string
  to: Evidence
}

/**
 * `problem` is about the run, and `failed` about the Agent's work. `unrecorded` is what the source lacks,
 * and `unchecked` what is on record but was not examined: neither is a problem or a pass.
 */
export type FindingState = 'ok' | 'problem' | 'failed' | 'note' | 'unrecorded' | 'unchecked' | 'checking'

export interface Finding {
  state: FindingState
  text: string
  links: EvidenceLink[]
  /** The page says as much beside the checks, so they repeat it only once they are opened. */
  isSaidElsewhere?: true
}

export function finding(state: FindingState, text: string, ...links: EvidenceLink[]): Finding {
  return { state, text, links }
}

export function saidElsewhere(found: Finding): Finding {
  return { ...found, isSaidElsewhere: true }
}

export function isNewProblem({ state, isSaidElsewhere }: Finding): boolean {
  return state === 'problem' && !isSaidElsewhere
}

export function recordLink(sequence: number, label = `Record ${sequence}`): EvidenceLink {
  return { label, to: { kind: 'record', sequence } }
}

export const RECEIPT_LINK: EvidenceLink = { label: 'Receipt', to: { kind: 'tab', tab: 'receipt' } }

/** The first few of something, and how many there are in all. */
export interface Sample<Item> {
  first: Item[]
  total: number
}

export const SAMPLE_SIZE = 5

export function sampleOf<Item>(items: Item[]): Sample<Item> {
  return { first: items.slice(0, SAMPLE_SIZE), total: items.length }
}

const listFormat = new Intl.ListFormat('en-GB')

export function listOf(names: readonly string[]): string {
  return listFormat.format(names)
}
