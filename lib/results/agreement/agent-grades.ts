import type { AgentPlan, VerifierDefinition } from '@/lib/domain/job/plan'
import { type Criterion, namedRatingsOf } from '@/lib/domain/scoring/rubric'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { mean } from '@/lib/stats/describe'
import { type Interval, scoreInterval } from '@/lib/stats/interval'
import { randomDrawP } from '@/lib/stats/random-draw'
import { countWhere } from '@/lib/values/iterables'
import { type CountedTrial, rangeOfTrials, taskMeans } from '../agent-result'
import type { AgentGrades, CriterionResult, GradedMean } from '../schemas/reviews'

/** A Trial that people were asked to grade, with the Job's own score of it. */
export interface SentTrial extends Pick<CountedTrial, 'agent' | 'task' | 'outcome' | 'score'> {
  id: string
  grade: VerifierResult
  sampled_from: number | null
}

type Valued = Parameters<typeof taskMeans>[0]

/** As in a Job's score, attempts are averaged within each Task first. */
function meanOf(trials: Valued, score_range: Interval): GradedMean {
  const means = [...taskMeans(trials).values()]
  const figures =
    means.length > 0
      ? { score: mean(means), interval: scoreInterval(means, score_range) }
      : { score: null, interval: null }
  return { ...figures, score_range, tasks: means.length, trials: trials.length }
}

function valuedBy(trials: readonly SentTrial[], valueOf: (grade: VerifierResult) => unknown): Valued {
  return trials.flatMap(({ task, grade }) => {
    const score = valueOf(grade)
    return typeof score === 'number' ? { task, outcome: 'scored' as const, score } : []
  })
}

function summarizeCriterion(criterion: Criterion, graded: readonly SentTrial[]): CriterionResult {
  const { name, min_score, max_score } = criterion
  const chosen = graded.flatMap(({ grade }) => grade.choices?.[name] ?? [])
  const valued = valuedBy(graded, ({ scores }) => scores[name])
  return {
    name,
    mean: meanOf(valued, [min_score, max_score]).score,
    counts: namedRatingsOf(criterion).map((option) => ({
      name: option,
      count: countWhere(chosen, (each) => each === option),
    })),
  }
}

/** So small that a true sample is all but never doubted. */
const LOPSIDED_P = 0.0001

/** One of an Agent's Trials that people could be sent, with the Job's own score of it. */
type Gradable = Pick<SentTrial, 'id' | 'score'>

/**
 * People can open any Trial of a sample, and tend to begin with the failures. A Trial with no score is neither high nor
 * low: it may await a human Verifier, whose queue has the audit's order.
 */
function seemPicked(graded: readonly Gradable[], gradable: readonly Gradable[]): boolean {
  const drawn = graded.flatMap(({ score }) => score ?? [])
  if (drawn.length === 0) return false
  const all = gradable.flatMap(({ score }) => score ?? [])
  const middle = mean(all)
  const countHigh = (scores: readonly number[]): number => countWhere(scores, (score) => score > middle)
  const draw = { all: all.length, marked: countHigh(all), drawn: drawn.length, markedDrawn: countHigh(drawn) }
  return randomDrawP(draw) < LOPSIDED_P
}

/**
 * All are graded, however they were sent. Or each was drawn at random, the Agent has had no more Trials since, and those
 * graded so far do not seem picked by their score. `gradable` are those that it has now.
 */
export function isRandomSample(sent: readonly SentTrial[], gradable: readonly Gradable[]): boolean {
  const gradedIds = new Set(sent.flatMap(({ id, grade }) => (grade.status === 'awaiting_review' ? [] : id)))
  const graded = gradable.filter(({ id }) => gradedIds.has(id))
  const all = gradable.length
  if (all > 0 && graded.length === all) return true
  const isDrawn = sent.every(({ sampled_from }) => sampled_from !== null && sampled_from >= all)
  return isDrawn && !seemPicked(graded, gradable)
}

/** For each Agent that has a Trial among them. */
export function summarizeGrades(
  people: VerifierDefinition,
  agents: readonly AgentPlan[],
  trials: readonly SentTrial[],
  gradableOf: (agent: string) => readonly Gradable[],
): AgentGrades[] {
  const range = rangeOfTrials(trials)
  return agents.flatMap(({ name, model, harness, simulated }) => {
    const sent = trials.filter(({ agent }) => agent === name)
    if (sent.length === 0) return []
    const graded = sent.filter(({ grade }) => grade.status !== 'awaiting_review')
    const scored = graded.filter(({ grade, outcome }) => grade.score !== null && outcome === 'scored')
    return {
      agent: { name, model, harness, simulated },
      sent: sent.length,
      graded: graded.length,
      is_random: isRandomSample(sent, gradableOf(name)),
      people: meanOf(
        valuedBy(graded, ({ score }) => score),
        [0, 1],
      ),
      passed: people.minimum === null ? null : countWhere(graded, ({ grade }) => grade.passed === true),
      pinned: meanOf(scored, range),
      criteria: people.criteria.map((criterion) => summarizeCriterion(criterion, graded)),
    }
  })
}
