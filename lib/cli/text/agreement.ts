import {
  describeBar,
  describeGraded,
  describeLeftOut,
  describeReviewers,
  describeShare,
  readAlpha,
  readKappa,
} from '@/lib/results/agreement/wording'
import type { Agreement, JudgeAgreement } from '@/lib/results/schemas/reviews'
import { markSimulated } from '@/lib/values/format'

function formatJudge(judge: JudgeAgreement): string[] {
  const { verifier, bar, trials } = judge
  const { figure, words } = readKappa(judge)
  const name = markSimulated(verifier.name, verifier.simulated)
  const basis = bar && trials > 0 && `Agrees on ${describeShare(judge)}. ${describeBar(bar, 'Verifier')}`
  const notes = [basis, describeLeftOut(judge)].filter(Boolean)
  return [`  ${name}: kappa ${figure}. ${words}.`, ...notes.map((note) => `    ${note}`)]
}

export function formatAgreement(agreement: Agreement): string {
  const { name, bar, verifiers, reviewers } = agreement
  const lines = [`Agreement with people under "${name}": ${describeGraded(agreement)}`]
  if (verifiers.length > 0) lines.push(describeBar(bar, 'rubric'), ...verifiers.flatMap(formatJudge))
  if (reviewers) {
    const { figure, words } = readAlpha(reviewers)
    lines.push(`  ${describeReviewers(reviewers)}: alpha ${figure}. ${words}.`)
  }
  return lines.join('\n')
}
