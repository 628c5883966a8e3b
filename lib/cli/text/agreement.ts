import { describeHalving, leadingCorrections } from '@/lib/results/agreement/corrected-words'
import {
  describeBar,
  describeCriterionResult,
  describeGraded,
  describeLeftOut,
  describePeoplesBar,
  describeReviewers,
  describeShare,
  HELD_OUT_ONLY,
  type Reading,
  readAlpha,
  readKappa,
  warnOfSelection,
} from '@/lib/results/agreement/wording'
import { wordCorrected } from '@/lib/results/compare/outline-grades'
import type { JobReport } from '@/lib/results/schemas/job'
import type { JudgeAgreement, ReviewResults } from '@/lib/results/schemas/reviews'
import { formatCount, formatInterval, formatMean, markSimulated } from '@/lib/values/format'
import { formatTable } from '../output'

export function formatCoefficient({ figure, interval }: Reading): string {
  return interval ? `${figure} (${interval})` : figure
}

function formatJudge(judge: JudgeAgreement): string[] {
  const { verifier, bar, trials, held_out_only } = judge
  const kappa = readKappa(judge)
  const name = markSimulated(verifier.name, verifier.simulated)
  const basis = bar && trials > 0 && `Agrees on ${describeShare(judge)}. ${describeBar(bar)}`
  const notes = [basis, held_out_only && HELD_OUT_ONLY, describeLeftOut(judge)].filter(Boolean)
  return [
    `  ${name}: kappa ${formatCoefficient(kappa)}. ${kappa.words}.`,
    ...notes.map((note) => `    ${note}`),
  ]
}

function tabulateGrades({ rubric: { criteria }, agents }: ReviewResults): string {
  const rows = agents.map(({ agent, graded, people, criteria: results }) => [
    markSimulated(agent.name, agent.simulated),
    formatCount(graded),
    formatMean(people.score),
    formatInterval(people.interval),
    ...results.map((result, index) => describeCriterionResult(criteria[index]!, result)),
  ])
  return formatTable(['Agent', 'Graded', 'Score', '95% interval', ...criteria.map(({ name }) => name)], rows)
}

function formatReviewResults(results: ReviewResults): string {
  const { name, rubric, compares, verifiers, reviewers, progress } = results
  const counts = progress.map(({ reviewer, graded }) => `${reviewer} ${formatCount(graded)}`)
  const lines = [
    `Grades under "${name}": ${describeGraded(results)} By reviewer: ${counts.join(', ')}.`,
    warnOfSelection(results),
    compares
      ? `It asks which is better, ${compares.candidate} or ${compares.baseline}. \`compare\` says which is preferred.`
      : tabulateGrades(results),
  ]
  if (verifiers.length > 0)
    lines.push(`Agreement with people. ${describePeoplesBar(rubric)}`, ...verifiers.flatMap(formatJudge))
  if (reviewers) {
    const alpha = readAlpha(reviewers)
    const split = `They disagree on ${formatCount(reviewers.split)}, of which ${formatCount(reviewers.settled)} settled.`
    lines.push(
      `  ${describeReviewers(reviewers)}: alpha ${formatCoefficient(alpha)}. ${alpha.words}. ${split}`,
    )
  }
  return lines.filter(Boolean).join('\n')
}

/** A paragraph for each corrected score, and for each rubric that has a grade. */
export function formatGrades({
  corrected = [],
  reviews = [],
}: Pick<JobReport, 'corrected' | 'reviews'>): string[] {
  return [
    ...leadingCorrections(corrected).map((each) => `${wordCorrected(each)} ${describeHalving(each)}`),
    ...reviews.filter(({ graded }) => graded > 0).map(formatReviewResults),
  ]
}
