import type { Criterion } from '@/lib/domain/scoring/rubric'
import { describePassMark } from '@/lib/domain/scoring/rubric-words'
import type { Interval } from '@/lib/stats/interval'
import { countOf, formatCount, formatMean, formatScore, UNKNOWN } from '@/lib/values/format'
import type {
  Agreement,
  Bar,
  CriterionResult,
  JudgeAgreement,
  ReviewerAgreement,
  ReviewResults,
} from '../schemas/reviews'
import { MIDPOINT } from './judge-agreement'

/** Below these, a grade or two move a figure into another band. */
export const MIN_TRIALS = 20
const MIN_OF_EACH_VERDICT = 5

type Bands = [from: number, words: string][]

/** Landis and Koch (1977), "The measurement of observer agreement for categorical data". */
const KAPPA_BANDS: Bands = [
  [0.81, 'Almost perfect agreement'],
  [0.61, 'Substantial agreement'],
  [0.41, 'Moderate agreement'],
  [0.21, 'Fair agreement'],
  [0.01, 'Slight agreement'],
]

/** The two upper thresholds are Krippendorff's (2004), "Content analysis". */
const ALPHA_BANDS: Bands = [
  [0.8, 'Reliable agreement'],
  [0.67, 'Tentative agreement'],
  [0.01, 'Too little agreement to rely on'],
]

/** A coefficient as pages and commands put it. */
export interface Reading {
  figure: string
  /** Its 95% interval. Empty where there is no figure. */
  interval: string
  /** What the figure means, or why it means little, or why there is none. */
  words: string
  /** The words are a caution, and no finding. */
  isDoubtful: boolean
}

export function formatCoefficientInterval(interval: readonly number[] | null): string {
  return interval?.map((end) => end.toFixed(2)).join(' to ') ?? ''
}

function read(
  value: number | null,
  interval: Interval | null,
  bands: Bands,
  caution: string | null,
): Reading {
  // Rounding must not turn "nearly all" into "all". The band is that of the figure as it is shown.
  const shown = value === null ? null : Math.round((value < 1 ? Math.min(value, 0.99) : value) * 100) / 100
  const band = bands.find(([from]) => shown !== null && shown >= from)?.[1] ?? 'No better than chance'
  return {
    figure: shown?.toFixed(2) ?? UNKNOWN,
    interval: formatCoefficientInterval(interval),
    words: caution ?? band,
    isDoubtful: caution !== null,
  }
}

function cautionOfSize(trials: number): string | null {
  return trials < MIN_TRIALS ? `Too few Trials to mean much: it needs at least ${MIN_TRIALS}` : null
}

function cautionOfVerdicts(side: string, passes: number, trials: number): string | null {
  const fewer = Math.min(passes, trials - passes)
  if (fewer >= MIN_OF_EACH_VERDICT) return null
  const verdict = fewer === passes ? 'passed' : 'failed'
  if (fewer === 0) return `${side} ${verdict} no Trial, so kappa is 0 whatever the other side says`
  return `${side} ${verdict} only ${countOf(fewer, 'Trial')}, too few for kappa to mean much`
}

function cautionOfKappa({ bar, trials, kappa, confusion }: JudgeAgreement): string | null {
  const { both_pass, only_people_pass, only_verifier_passes } = confusion
  if (bar === null) return 'No figure: it has no minimum, and its scores do not run from 0 to 1'
  if (trials === 0) return 'No figure: it scored none of the graded Trials'
  if (kappa === null) return `Undefined: both sides ${both_pass > 0 ? 'passed' : 'failed'} every Trial`
  return (
    cautionOfSize(trials) ??
    cautionOfVerdicts('The Verifier', both_pass + only_verifier_passes, trials) ??
    cautionOfVerdicts('People', both_pass + only_people_pass, trials)
  )
}

export function readKappa(judge: JudgeAgreement): Reading {
  return read(judge.kappa, judge.interval, KAPPA_BANDS, cautionOfKappa(judge))
}

export function readAlpha({ alpha, interval, trials }: ReviewerAgreement): Reading {
  return read(
    alpha,
    interval,
    ALPHA_BANDS,
    alpha === null ? 'Undefined: every grade is the same' : cautionOfSize(trials),
  )
}

export function describeShare({ confusion, trials }: JudgeAgreement): string {
  const agreed = confusion.both_pass + confusion.both_fail
  return `${formatCount(agreed)} of ${countOf(trials, 'Trial')} (${formatMean(trials > 0 ? agreed / trials : null)})`
}

export function describeBar(bar: Bar): string {
  if (bar.kind === 'minimum') return `The Verifier's minimum to pass is ${formatScore(bar.score)}.`
  if (bar.kind === 'own') return 'The Verifier itself says pass or fail.'
  return `The Verifier has no minimum, so here a pass is ${MIDPOINT} or more, the midpoint of 0 to 1.`
}

export function describePeoplesBar({ criteria, minimum }: ReviewResults['rubric']): string {
  const mark = describePassMark(criteria, minimum ?? MIDPOINT)
  return minimum === null
    ? `The rubric has no pass mark, so here a pass takes its midpoint: ${mark}.`
    : `The rubric's pass mark is ${mark}.`
}

export const HELD_OUT_ONLY =
  'It dates from after a tuning on the other grades, so only the held-out ones count.'

export function describeDisagreement({ verifier, people }: JudgeAgreement['disagreements'][number]): string {
  return `Verifier ${verifier.passed ? 'passes' : 'fails'} (${formatScore(verifier.score)}), people ${people.passed ? 'pass' : 'fail'} (${formatScore(people.score)})`
}

/** A mean on a scale, and how often each option or "cannot tell" was chosen. */
export function describeCriterionResult({ options }: Criterion, { mean, counts }: CriterionResult): string {
  const chosen = counts
    .filter(({ count }) => count > 0)
    .map(({ name, count }) => `${name} ${formatCount(count)}`)
  return [...(options || mean === null ? [] : [mean.toFixed(2)]), ...chosen].join(' · ') || UNKNOWN
}

/** Of all the parts together, such as the held-out grades and the tuning ones. */
export function describeLeftOut(...parts: JudgeAgreement[]): string | null {
  const describe = (cause: keyof JudgeAgreement['left_out'], words: string): string | false => {
    const count = parts.reduce((total, { left_out }) => total + (left_out[cause] ?? 0), 0)
    return count > 0 && `${countOf(count, 'Trial')} ${words}`
  }
  const causes = [
    describe('abstained', 'where it abstained'),
    describe('broke', 'where it broke'),
    describe('unchecked', 'that it did not check'),
  ].filter(Boolean)
  return causes.length > 0 ? `Left out: ${causes.join(', ')}.` : null
}

export function describeGraded({ graded, awaiting }: Agreement): string {
  const rest = awaiting > 0 ? `, and ${formatCount(awaiting)} left out until graded` : ''
  return `${countOf(graded, 'Trial')} graded${rest}.`
}

/** Null unless an audit's figures stand on Trials that somebody chose. A preference says so itself. */
export function warnOfSelection({ is_audit, compares, agents }: ReviewResults): string | null {
  if (!is_audit || compares || agents.every(({ is_random, graded }) => is_random || graded === 0)) return null
  return 'These Trials are not a random sample, so the figures may not hold for the rest of the Job.'
}

export function describeReviewers({ trials, reviewers }: ReviewerAgreement): string {
  return `${countOf(reviewers, 'reviewer')} on ${countOf(trials, 'Trial')}`
}

export function countWrong({ confusion }: JudgeAgreement): number {
  return confusion.only_people_pass + confusion.only_verifier_passes
}
