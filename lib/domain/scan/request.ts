import { formatCount } from '@/lib/values/format'
import { labelNameSchema } from '../annotations/text'
import { TrialbookError } from '../errors'
import type { TrialFilter } from '../trial/filter'
import type { ScanTerms } from './scan'

const MAX_QUESTION_LENGTH = 2_000

export interface ScanRequest {
  model: string
  filter: TrialFilter
  ask: ScanTerms['ask']
}

/** What a scan would take, worked out with no call to its model. */
export interface ScanEstimate {
  trials: number
  /** Those that match the filter and are not scanned. */
  left_out: { passed: number; unfinished: number }
  calls: number
  input_tokens: number
  /** Null where the model has no listed price. */
  cost_usd: number | null
  simulated: boolean
}

export function parseAsk({ question, label }: NonNullable<ScanTerms['ask']>): NonNullable<ScanTerms['ask']> {
  const text = question.trim()
  if (text === '' || text.length > MAX_QUESTION_LENGTH) {
    const rule = `A question has from 1 to ${formatCount(MAX_QUESTION_LENGTH)} characters.`
    throw new TrialbookError('invalid_input', rule)
  }
  const name = labelNameSchema.safeParse(label)
  if (name.error) throw new TrialbookError('invalid_input', name.error.issues[0]?.message ?? '')
  return { question: text, label: name.data }
}
