/** The Trials of one Job under one human Verifier. */
export interface ReviewGroup {
  job: { id: string; label: string; created_at: string }
  verifier_name: string
  criteria: string[]
  awaiting: number
  /** Trials that have every review they need. */
  graded: number
  /** Null when all that still waits has this reviewer's grade, and needs someone else's. */
  next_trial_id: string | null
}

export interface ReviewQueue {
  /** A Trial that waits on two Verifiers is in two groups, and counts once here. */
  trials: number
  groups: ReviewGroup[]
}
