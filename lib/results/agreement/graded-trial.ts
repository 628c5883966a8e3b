import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'

export type AutomaticResult = Pick<VerifierResult, 'verifier_name' | 'status' | 'score' | 'passed'>

/** A Trial that has all the reviews that one human Verifier or audit asks for. */
export interface GradedTrial {
  id: string
  task: string
  agent: string
  /** The mean of its grades. */
  score: number
  /** One for each current review, from 0 to 1. */
  grades: { reviewer: string; score: number }[]
  automatic: AutomaticResult[]
}

/** How many disagreements are listed, however many there are. */
export const MAX_LISTED = 5
