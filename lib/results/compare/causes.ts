import { compareCauses, summarizeCauses } from '../causes/causes'
import { type JudgedTrial, listFailures } from '../causes/failures'
import { groupBy } from '../group'
import type { ComparedCauses, ComparedTrial, Pair } from '../schemas/comparison'
import type { BenchmarkComparison, Comparison } from './comparison'
import { baselineKey, candidateKey } from './pair'
import { pairTasks } from './paired-tasks'
import { type JobToCompare, type Side, sidesOf } from './side'

/** Those of `judged` that are among `attempts`, with the verdict and the results of only the Verifiers that are compared. */
export function asCompared(
  judged: readonly JudgedTrial[],
  attempts: readonly ComparedTrial[],
  { unshared }: JobToCompare,
  verifier?: string | null,
): JudgedTrial[] {
  const compared = new Map(attempts.map((trial) => [trial.id, trial]))
  return judged.flatMap((trial) => {
    const { verdict, outcome } = compared.get(trial.id) ?? {}
    if (!verdict || !outcome) return []
    const results = trial.results.filter(({ verifier_name }) =>
      verifier ? verifier_name === verifier : !unshared?.verifiers.includes(verifier_name),
    )
    return { ...trial, verdict, outcome, results }
  })
}

interface JudgedSide extends Side {
  judged: JudgedTrial[]
}

function findChanges(
  pair: Pair,
  sides: Map<string, JudgedSide>,
  { match }: Comparison,
): ComparedCauses['changes'] {
  const pairing = { candidate: sides.get(candidateKey(pair))!, baseline: sides.get(baselineKey(pair))! }
  const { paired, distinct } = pairTasks(pairing, match)
  const [before, after] = (['baseline', 'candidate'] as const).map((role) => {
    const names = new Set(paired.map((each) => each[role].task.name))
    const own = new Set(distinct[role].trials.map(({ id }) => id))
    return pairing[role].judged.filter(({ id, task }) => names.has(task) && own.has(id))
  }) as [JudgedTrial[], JudgedTrial[]]
  const verifiers = [...pairing.candidate.job.plan.verifiers, ...pairing.baseline.job.plan.verifiers]
  const { candidate, baseline, candidate_job_id, baseline_job_id } = pair
  return compareCauses(before, after, verifiers)
    .filter(({ change }) => change)
    .map((cause) => ({
      candidate,
      baseline,
      candidate_job_id,
      baseline_job_id,
      label: cause.label,
      suspect: cause.suspect,
      before: { ...cause.baseline, of: before.length },
      after: { ...cause.candidate, of: after.length },
      change: cause.change,
    }))
}

function findFailedAlike({ agents, left_out }: BenchmarkComparison, all: Map<string, JudgedSide>): string[] {
  const sides = agents.map(({ key }) => all.get(key)!)
  if (sides.length < 2) return []
  const played = groupBy(
    sides.flatMap(({ judged }) => [...new Set(judged.map(({ task }) => task))]),
    (task) => task,
  )
  for (const { name } of left_out) played.delete(name)
  const shared = sides.flatMap(({ judged }) =>
    judged.filter(({ task }) => played.get(task)?.length === sides.length),
  )
  const verifiers = sides.flatMap(({ job }) => job.plan.verifiers)
  return summarizeCauses({ id: '', verifiers }, shared).failed_alike.map(({ task }) => task)
}

/** `judged` has the Trials of every Job, by its id. */
export function findComparedCauses(
  jobs: readonly JobToCompare[],
  comparison: Comparison,
  judged: ReadonlyMap<string, readonly JudgedTrial[]>,
): ComparedCauses {
  const sides = sidesOf(jobs).map((side) => ({
    ...side,
    judged: asCompared(judged.get(side.job.id)!, side.trials, side.job, comparison.verifier),
  }))
  const byKey = new Map(sides.map((side) => [side.key, side]))
  const suspects = sides.flatMap(({ job, judged: own }) =>
    listFailures(own, job.plan.verifiers)
      .filter(({ kind }) => kind === 'tests_not_run')
      .map(() => job.id),
  )
  return {
    tests_not_run: [...groupBy(suspects, (id) => id)].map(([job_id, { length }]) => ({
      job_id,
      trials: length,
    })),
    changes: comparison.benchmarks
      .flatMap(({ pairs }) => pairs.flatMap((pair) => findChanges(pair, byKey, comparison)))
      .sort((a, b) => Math.abs(b.change) - Math.abs(a.change)),
    failed_alike: comparison.benchmarks.flatMap((benchmark) => findFailedAlike(benchmark, byKey)),
  }
}
