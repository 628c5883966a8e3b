import type { JobPlan } from '@/lib/domain/job/plan'
import { mean } from '@/lib/stats/describe'
import { oneLine } from '@/lib/values/format'
import { digestOfValue } from '@/lib/values/hash'
import { taskMeans } from '../agent-result'
import { groupBy } from '../group'
import type { Cause, JobCauses } from './cause'
import { type Failure, type JudgedTrial, listFailures } from './failures'
import { findPatterns, type Pattern } from './patterns'

const MAX_EXAMPLES = 3
const MAX_EXAMPLE_LENGTH = 300
const ID_LENGTH = 10

function commonestFirst<Key, Item>(groups: Map<Key, Item[]>): [Key, Item[]][] {
  return [...groups].sort((a, b) => b[1].length - a[1].length)
}

/** An opening sentence that other patterns share, or that only counts, does not tell this one apart. */
function telling({ sentences }: Pattern<Failure>, openings: Map<string, unknown[]>): string {
  const [first = '', ...rest] = sentences
  const isCommon = (openings.get(first)?.length ?? 0) > 1 || /^(\d+|…) of (\d+|…) /.test(first)
  return (isCommon && rest.length > 0 ? rest : sentences).join(' ')
}

function toCause(label: string, key: string, failures: Failure[]): Cause {
  const { kind, suspect, heading } = failures[0]!
  const trials = failures.map(({ trial }) => trial)
  const examples = commonestFirst(groupBy(failures, ({ example }) => example)).filter(([text]) => text)
  return {
    id: digestOfValue([heading, key]).slice(-ID_LENGTH),
    label,
    kind,
    suspect,
    count: trials.length,
    by_agent: commonestFirst(groupBy(trials, ({ agent }) => agent)).map(([agent, own]) => ({
      agent,
      count: own.length,
    })),
    tasks: [...new Set(trials.map(({ task }) => task))],
    examples: examples.slice(0, MAX_EXAMPLES).map(([text, own]) => {
      return { text: oneLine(text, MAX_EXAMPLE_LENGTH), count: own.length, trial_id: own[0]!.trial.id }
    }),
    trial_ids: trials.map(({ id }) => id),
  }
}

/** The commonest first. A Verifier is named only where its words leave it open which one failed. */
function groupCauses(
  trials: readonly JudgedTrial[],
  verifiers: JobPlan['verifiers'],
  only?: ReadonlySet<string>,
): Cause[] {
  const failures = listFailures(trials, verifiers)
  const namesVerifier = new Set(verifiers.map(({ name }) => name)).size > 1
  const causes = [...groupBy(failures, ({ heading }) => heading)].flatMap(([heading, own]) => {
    const patterns = findPatterns(own, ({ text }) => text)
    const openings = groupBy(patterns, ({ sentences }) => sentences[0] ?? '')
    return patterns.flatMap((pattern) => {
      const items = only ? pattern.items.filter(({ trial }) => only.has(trial.id)) : pattern.items
      if (items.length === 0) return []
      const words = telling(pattern, openings)
      const saysNothing = !/\p{L}/u.test(words)
      const label = saysNothing
        ? heading
        : own[0]!.kind === 'verifier' && !namesVerifier
          ? words
          : `${heading}: ${words}`
      return toCause(label, pattern.key, items)
    })
  })
  return causes.sort((a, b) => b.count - a.count)
}

function scoreWithoutSuspects(
  trials: readonly JudgedTrial[],
  causes: readonly Cause[],
): JobCauses['without_suspects'] {
  const suspects = new Set(
    causes.flatMap(({ kind, trial_ids }) => (kind === 'tests_not_run' ? trial_ids : [])),
  )
  return [...groupBy(trials, ({ agent }) => agent)].flatMap(([agent, own]) => {
    const others = own.filter(({ id }) => !suspects.has(id))
    if (others.length === own.length) return []
    const means = [...taskMeans(others).values()]
    return {
      agent,
      trials: own.length - others.length,
      score: means.length > 0 ? mean(means) : null,
      tasks: means.length,
    }
  })
}

/** One Trial shows nothing of a Task, and a Verifier that gives no reason does not show that they failed alike. */
function findFailedAlike(
  trials: readonly JudgedTrial[],
  causes: readonly Cause[],
): JobCauses['failed_alike'] {
  const byTask = groupBy(trials, ({ task }) => task)
  const byId = new Map(trials.map((trial) => [trial.id, trial]))
  const found = new Map<string, JobCauses['failed_alike'][number]>()
  for (const { id: cause_id, trial_ids, examples } of causes) {
    if (examples.length === 0) continue
    for (const [task, own] of groupBy(trial_ids, (id) => byId.get(id)!.task)) {
      const isAll = own.length > 1 && own.length === byTask.get(task)?.length
      if (isAll && !found.has(task)) found.set(task, { task, cause_id, trials: own.length })
    }
  }
  return [...found.values()]
}

/** All the Trials are grouped even where `only` some are counted, so that a cause keeps its id and label under a filter. */
export function summarizeCauses(
  { id, verifiers }: Pick<JobPlan, 'id' | 'verifiers'>,
  trials: readonly JudgedTrial[],
  only?: ReadonlySet<string>,
): JobCauses {
  const all = groupCauses(trials, verifiers)
  const causes = only ? groupCauses(trials, verifiers, only) : all
  const isCounted = ({ task, cause_id }: JobCauses['failed_alike'][number]): boolean =>
    !only || causes.some(({ id, tasks }) => id === cause_id && tasks.includes(task))
  return {
    job_id: id,
    causes,
    without_suspects: scoreWithoutSuspects(trials, all),
    failed_alike: findFailedAlike(trials, all).filter(isCounted),
  }
}

export interface CauseChange extends Pick<Cause, 'label' | 'suspect'> {
  /** On each side: how many Trials have it, and one of them. */
  baseline: { count: number; trial_id: string | null }
  candidate: { count: number; trial_id: string | null }
  /** In the share of a side's Trials. */
  change: number
}

/** Both sides are grouped together, so that a cause means the same on each. The largest change comes first. */
export function compareCauses(
  baseline: readonly JudgedTrial[],
  candidate: readonly JudgedTrial[],
  verifiers: JobPlan['verifiers'],
): CauseChange[] {
  const ofBaseline = new Set(baseline.map(({ id }) => id))
  const changes = groupCauses([...baseline, ...candidate], verifiers).map(({ label, suspect, trial_ids }) => {
    const [before, after] = [true, false].map((isBaseline) => {
      const ids = trial_ids.filter((id) => ofBaseline.has(id) === isBaseline)
      return { count: ids.length, trial_id: ids[0] ?? null }
    }) as [CauseChange['baseline'], CauseChange['candidate']]
    const change = after.count / candidate.length - before.count / baseline.length
    return { label, suspect, baseline: before, candidate: after, change }
  })
  return changes.sort((a, b) => Math.abs(b.change) - Math.abs(a.change))
}
