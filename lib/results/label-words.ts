import type { JobLabels, LabelCount, LabelReport } from './schemas/annotations'
import { countOf, formatCount, markSimulated } from '@/lib/values/format'

/** Who gave a label. What a model gave says so. */
export function describeAuthor({ by, by_kind, simulated }: LabelReport): string {
  if (by_kind === 'model') return `model-labelled by ${markSimulated(by, simulated)}`
  return by_kind === 'rule' ? `by the "${by}" check` : `by ${by}`
}

/** How much of a count is a model's word, and how that stood up. Null where no model gave the label. */
export function describeModelShare({
  count,
  model_labelled,
  checked,
  held,
  simulated,
}: LabelCount): string | null {
  if (model_labelled + checked === 0) return null
  const share = model_labelled === count ? '' : `${formatCount(model_labelled)} `
  const checks = checked === 0 ? 'none checked' : `checked ${formatCount(checked)}, held ${formatCount(held)}`
  return `${share}${markSimulated('model-labelled', simulated)}: ${checks}`
}

export function describeMissingResults({ verifier, count }: JobLabels['missing_results'][number]): string {
  return `The Verifier "${verifier}" broke or abstained on ${countOf(count, 'Trial')}, and gave no label there.`
}
