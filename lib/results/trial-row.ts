import type { TrialState } from '@/lib/domain/trial/trial'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import type { TrialReport } from './report'

/** A line of a Job's JSON Lines export. `output` and `verifiers` are the selected execution's. */
export interface TrialRow extends TrialReport, Pick<TrialState, 'turns' | 'latency_is_total'> {
  model: string | null
  simulated: boolean
  execution_count: number
  output: unknown
  verifiers: (Omit<VerifierResult, 'verifier_name'> & { name: string })[]
  /** The audits that the Trial was sent to. They never enter its score. */
  audits: (Pick<VerifierResult, 'status' | 'score' | 'passed' | 'scores' | 'feedback'> & { name: string })[]
}
