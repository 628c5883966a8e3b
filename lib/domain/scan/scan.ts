import { z } from 'zod'
import { countSchema, idSchema } from '@/lib/values/scalars'

/** Rules of thumb in place of a model, so that a scan can be tried with no key. */
export const SIMULATED_SCANNER = 'simulated/scanner'

/** What makes a Job a scan. Its Tasks are Trials of the Job `job_id`, and its Agents are its stages. */
export const scanTermsSchema = z.object({
  job_id: idSchema,
  model: z.string(),
  /** Null in a scan that finds the kinds of failure. */
  ask: z.object({ question: z.string(), label: z.string() }).nullable(),
  /** The parts of the filter that chose its Trials. */
  filter: z.record(z.string(), z.unknown()),
  /** How many Trials it scans. */
  trials: countSchema,
})
export type ScanTerms = z.infer<typeof scanTermsSchema>

/** Each starts once the one before has ended. `name` has one Trial, and the others one for each scanned Trial. */
export type ScanStage = 'read' | 'name' | 'assign'

export function stagesOf({ ask }: Pick<ScanTerms, 'ask'>): ScanStage[] {
  return ask ? ['read'] : ['read', 'name', 'assign']
}

export function countOwnTrials({ ask, trials }: ScanTerms): number {
  return ask ? trials : 2 * trials + 1
}

/** The stage whose findings are the scan's result. */
export function lastStageOf({ ask }: Pick<ScanTerms, 'ask'>): ScanStage {
  return ask ? 'read' : 'assign'
}
