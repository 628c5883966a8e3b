export interface Cause {
  /** The value of the Trial filter `cause`. */
  id: string
  label: string
  kind: 'error' | 'tests_not_run' | 'cut_short' | 'verifier'
  /** The run or its Verifier seems to have broken, and not the work. */
  suspect: boolean
  /** Of Trials. One that failed several Verifiers has a cause for each. */
  count: number
  by_agent: { agent: string; count: number }[]
  tasks: string[]
  examples: { text: string; count: number; trial_id: string }[]
  trial_ids: string[]
}

export interface JobCauses {
  job_id: string
  /** The commonest first. */
  causes: Cause[]
  /** For each Agent with Trials whose tests seem not to have run: how many, and its score on the Tasks that are left. */
  without_suspects: { agent: string; trials: number; score: number | null; tasks: number }[]
  /** Tasks whose every Trial, of every Agent, has one cause. */
  failed_alike: { task: string; cause_id: string; trials: number }[]
}
