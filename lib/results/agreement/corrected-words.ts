import { countOf, formatCount, formatMean, markSimulated } from '@/lib/values/format'
import type { CorrectedScore } from '../schemas/reviews'

function rankOf({ own_tasks_only, is_judge }: CorrectedScore): number {
  return 2 * Number(!own_tasks_only) + Number(is_judge)
}

/**
 * One for each Agent and audit. Those of all the Tasks estimate the same figure, so the first judge's stands for them,
 * or else the first.
 */
export function leadingCorrections<Score extends CorrectedScore>(all: readonly Score[]): Score[] {
  const leading = new Map<string, Score>()
  for (const each of all) {
    const key = JSON.stringify([each.agent, each.audit])
    const first = leading.get(key)
    if (!first || rankOf(each) > rankOf(first)) leading.set(key, each)
  }
  return [...leading.values()]
}

export function describeCorrection(corrected: CorrectedScore): string {
  const { verifier, simulated, verifier_score, graded, tasks, audit, held_out_only, own_tasks_only } =
    corrected
  const sample = `${formatCount(graded)} ${held_out_only ? 'held-out' : 'random'} Tasks of ${formatCount(tasks)}`
  const scope = own_tasks_only ? ' Both figures cover only the Tasks that it checks.' : ''
  return `${markSimulated(`“${verifier}”`, simulated)} gives ${formatMean(verifier_score)}, corrected by people's grades of ${sample} under “${audit}”.${scope}`
}

export function describeHalving({ grades_to_halve, least_width, held_out_only }: CorrectedScore): string {
  if (grades_to_halve !== null)
    return `Grading about ${countOf(grades_to_halve, held_out_only ? 'more held-out Task' : 'more Task')} would halve the interval.`
  const narrower = Math.round((1 - least_width) * 100)
  if (narrower === 0) return 'Only more Tasks would narrow the interval.'
  if (least_width <= 0.5) return 'Grading all the other Trials would halve the interval.'
  return `Halving the interval needs more Tasks: grading all the other Trials would narrow it by ${narrower}%.`
}
