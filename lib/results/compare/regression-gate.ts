import { countOf } from '@/lib/values/format'
import { passCounts } from '../agent-result'
import { describeLowCoverage } from '../gate'
import { groupBy } from '../group'
import type { Comparison } from './comparison'
import { candidateKey } from './pair'
import type { ComparisonVerdict, Pair } from '../schemas/comparison'
import { describePair, labelPair, type PairLabels } from './sentence'
import { compareNames } from './shared-tasks'
import { type JobToCompare, type Side, sidesOf } from './side'

const MUST_PASS_TAG = 'must-pass'
const PASSING_VERDICTS: ComparisonVerdict[] = ['better', 'within_noise']

function faultOfPair(pair: Pair, labels: PairLabels, minCoverage: number): string | null {
  if (!PASSING_VERDICTS.includes(pair.verdict)) return describePair(pair, labels)
  const lack = describeLowCoverage(pair.shared_tasks, pair.shared_tasks + pair.left_out.length, minCoverage)
  return lack && `${labels.candidate} and ${labels.baseline} can be compared on ${lack}.`
}

/** Over the candidate's own Tasks, so that editing one does not take it out of the gate. */
function faultsOfMustPass({ job, trials }: Side, label: string): string[] {
  const attemptsOf = groupBy(trials, ({ task }) => task)
  const names = job.tasks.filter(({ tags }) => tags.includes(MUST_PASS_TAG)).map(({ name }) => name)
  return names.sort(compareNames).flatMap((name) => {
    const attempts = attemptsOf.get(name) ?? []
    const [count] = passCounts(attempts)
    const task = `the ${MUST_PASS_TAG} Task "${name}"`
    if (!count && attempts.some(({ verdict }) => verdict === 'measured'))
      return `${label} was only measured on ${task}. To pass it, each Verifier that gives a number needs a \`minimum\`.`
    if (!count) return `${label} has no attempt that passed or failed on ${task}.`
    const failed = count.attempts - count.passed
    return failed > 0 ? `${label} failed ${task} in ${failed} of ${countOf(count.attempts, 'attempt')}.` : []
  })
}

/** Why the candidates do not pass, a line for each fault. A gate that cannot judge fails. */
export function findRegressions(
  jobs: readonly JobToCompare[],
  comparison: Comparison,
  minCoverage: number,
): string[] {
  const pairs = [...comparison.across, ...comparison.benchmarks.flatMap((benchmark) => benchmark.pairs)]
  if (pairs.length === 0) return ['There is no pair of Agents to judge.']
  const sides = new Map(sidesOf(jobs).map((side) => [side.key, side]))
  const faults = pairs.flatMap((pair) => {
    const labels = labelPair(comparison, pair)
    const candidate = sides.get(candidateKey(pair))
    return [
      faultOfPair(pair, labels, minCoverage) ?? [],
      candidate ? faultsOfMustPass(candidate, labels.candidate) : [],
    ].flat()
  })
  return [...new Set(faults)]
}
