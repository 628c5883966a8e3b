import { TrialbookError } from '@/lib/domain/errors'
import { formatSpent } from '@/lib/domain/job/ending-cause'
import { costOf } from '@/lib/domain/spend/usage'
import type { ModelCheck } from '@/lib/runner/check-models'
import type { Overrides } from '@/lib/runner/load/resolve-eval'
import { planEvalFile } from '@/lib/runner/plan-eval-file'
import { markSimulated } from '@/lib/values/format'
import { printNote } from './output'
import { describeProgress } from './progress/lines'

function describeCheck({ owner, model, simulated, usage, error }: ModelCheck): string {
  if (error) return `${owner}: ${error}`
  const cost = costOf(usage)
  const price = cost.value === null ? 'unknown' : formatSpent(cost, simulated)
  return `${owner}: ${markSimulated(model, simulated)} answered. Cost of the call: ${price}`
}

/** Throws unless every model of the eval answers one short call. */
export async function requireModelsAnswer(file: string, overrides: Overrides): Promise<void> {
  const { modelChecks = [] } = await planEvalFile({ file, overrides, checksModels: true })
  if (modelChecks.length === 0)
    printNote('The eval has no `model` that Trialbook calls, so there was none to check.')
  for (const check of modelChecks.filter(({ error }) => !error)) {
    printNote(describeCheck(check))
    for (const warning of check.warnings)
      printNote(describeProgress({ type: 'warning', message: `${check.model}: ${warning}` }))
  }
  const failed = modelChecks.filter(({ error }) => error).map(describeCheck)
  if (failed.length > 0)
    throw new TrialbookError(
      'invalid_input',
      ['Not every model answered, so no Job was started.', ...failed].join('\n'),
    )
}
