import { cohenKappa, kappaInterval } from '@/lib/stats/agreement'
import { holm, judgeDifference, pairedDifference } from '@/lib/stats/paired'
import { countWhere } from '@/lib/values/iterables'
import { groupBy } from '../group'
import type { Preference } from '../schemas/preferences'
import { type Asked, findAsked, type SidedPick } from './asked'
import type { Pairing } from './pairing'
import type { TaskMatching } from './shared-tasks'

const MAX_EXAMPLES = 5
const SIGNS = [1, 0, -1]

function decided(picks: readonly SidedPick[]): (SidedPick & { preference: number })[] {
  return picks.filter((pick): pick is SidedPick & { preference: number } => pick.preference !== null)
}

function agreeWithPeople(judge: Asked, people: Asked): Preference['agreement'] {
  const pairOf = (pick: SidedPick): string => pick.candidate_trial_id + pick.baseline_trial_id
  const theirs = new Map(decided(people.picks).map((pick) => [pairOf(pick), Math.sign(pick.preference)]))
  const both = decided(judge.picks).filter((pick) => theirs.has(pairOf(pick)))
  if (both.length === 0) return []
  const table = SIGNS.map((ours) =>
    SIGNS.map((other) =>
      countWhere(both, (pick) => Math.sign(pick.preference) === ours && theirs.get(pairOf(pick)) === other),
    ),
  )
  const agreed = table.reduce((sum, row, index) => sum + row[index]!, 0)
  return [
    {
      audit: people.set.name,
      tasks: both.length,
      agreed,
      kappa: cohenKappa(table),
      interval: kappaInterval(table),
    },
  ]
}

const NO_DIFFERENCE = { delta: null, interval: null, p_value: null, wins: 0, losses: 0, ties: 0 }

function measure({ candidate, baseline }: Pairing, asked: Asked, all: readonly Asked[]): Preference {
  const { job_id, name, question, judge } = asked.set
  const picks = decided(asked.picks)
  const count = (state: SidedPick['state']): number => countWhere(asked.picks, (pick) => pick.state === state)
  const examplesOf = (sign: number): Preference['examples'] =>
    picks
      .filter(({ preference }) => Math.sign(preference) === sign)
      .slice(0, MAX_EXAMPLES)
      .map(({ state, ...pick }) => pick)
  return {
    candidate: candidate.agent.name,
    baseline: baseline.agent.name,
    candidate_job_id: candidate.job.id,
    baseline_job_id: baseline.job.id,
    job_id,
    name,
    question,
    judge,
    first: asked.first,
    is_random: asked.is_random,
    tag: asked.tag,
    tasks: picks.length,
    waiting: count('waiting'),
    cannot_tell: count('cannot_tell'),
    changed_with_order: count('changed_with_order'),
    ...(picks.length > 0
      ? pairedDifference(
          picks.map(({ preference }) => preference),
          [0, 1],
        )
      : NO_DIFFERENCE),
    p_adjusted: null,
    verdict: 'not_enough_data',
    agreement: judge
      ? all.filter(({ set }) => !set.judge).flatMap((people) => agreeWithPeople(asked, people))
      : [],
    examples: [...examplesOf(-1), ...examplesOf(1)],
  }
}

/** What people and judges made of these pairings, people first. The test, the interval and the verdict are a score's. */
export function judgePreferences(pairings: readonly Pairing[], matching: TaskMatching): Preference[] {
  const measured = pairings.flatMap((pairing) => {
    const all = findAsked(pairing, matching)
    return all.map((asked) => measure(pairing, asked, all))
  })
  const tested = measured.filter(({ p_value }) => p_value !== null)
  const families = groupBy(tested, ({ baseline_job_id, baseline, question, judge, tag }) =>
    JSON.stringify([baseline_job_id, baseline, question, judge?.model, tag]),
  )
  for (const family of families.values()) {
    holm(family.map(({ p_value }) => p_value ?? 1)).forEach((p_adjusted, index) => {
      const preference = family[index]!
      const { tasks, delta, interval } = preference
      if (delta !== null && interval)
        Object.assign(preference, { p_adjusted }, judgeDifference(tasks, { delta, interval }, p_adjusted))
    })
  }
  return measured
}
