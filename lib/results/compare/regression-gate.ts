import { trialValue } from '@/lib/domain/scoring/assessment'
import { dealtAttemptsP } from '@/lib/stats/dealt-attempts'
import { holm, SIGNIFICANCE } from '@/lib/stats/paired'
import { countOf, formatCount, oneLine } from '@/lib/values/format'
import { passCounts } from '../agent-result'
import { describeLowCoverage } from '../gate'
import { groupBy } from '../group'
import type { Comparison } from './comparison'
import { baselineKey, candidateKey } from './pair'
import { pairTasks } from './paired-tasks'
import type { Pairing } from './pairing'
import type { ComparedTrial, GateReport, Pair } from '../schemas/comparison'
import { describePair, labelPair, type PairLabels } from './sentence'
import { compareNames, type TaskMatching } from './shared-tasks'
import { type JobToCompare, type Side, sidesOf } from './side'
import { stateP } from './small-print'

const MUST_PASS_TAG = 'must-pass'
/** The gate's test is one-sided, so this is as strict as a verdict. */
const GATE_SIGNIFICANCE = SIGNIFICANCE / 2
const MAX_NAMED = 5
const MAX_NAME_LENGTH = 60
const MAX_REASON_LENGTH = 120
const list = new Intl.ListFormat('en-GB')

export function isDrop(p: number | null | undefined): p is number {
  return typeof p === 'number' && p < GATE_SIGNIFICANCE
}

export function findGatePair(
  gate: GateReport | undefined,
  pair: Pair,
): GateReport['pairs'][number] | undefined {
  return gate?.pairs.find(
    (own) => candidateKey(own) === candidateKey(pair) && baselineKey(own) === baselineKey(pair),
  )
}

function testAttempts(pairing: Pairing, { score_range: [low, high] }: Pair, matching: TaskMatching): number {
  const { paired, distinct } = pairTasks(pairing, matching)
  const [ours, theirs] = [distinct.candidate, distinct.baseline].map(({ trials }) => {
    const attempts = groupBy(trials, ({ task }) => task)
    return (name: string): number[] => attempts.get(name)?.flatMap((trial) => trialValue(trial) ?? []) ?? []
  })
  const tasks = paired.map(({ candidate, baseline }) => ({
    candidate: ours!(candidate.task.name),
    baseline: theirs!(baseline.task.name),
  }))
  return dealtAttemptsP(tasks, high - low)
}

function nameSome(all: readonly string[]): string {
  const names = all.slice(0, MAX_NAMED).map((name) => oneLine(name, MAX_NAME_LENGTH))
  const rest = all.length - names.length
  return list.format(rest > 0 ? [...names, `${formatCount(rest)} more`] : names)
}

function nameRegressions({ regressions }: Pair): string {
  return `${nameSome(regressions.map(({ task }) => task))} regressed`
}

function brokeVerifier({ outcome, error_code }: ComparedTrial): boolean {
  return outcome === 'infrastructure_error' && error_code === 'verifier_failed'
}

/**
 * A Verifier that throws on a malformed answer leaves its Trial without a score, so that the drop would go unseen.
 * The attempts are dealt as for scores, with 0 for one that broke a Verifier and 1 for one that has a value.
 */
function faultOfBrokenVerifiers(pairing: Pairing, labels: PairLabels, matching: TaskMatching): string | null {
  if (!pairing.candidate.trials.some(brokeVerifier)) return null
  const { paired, unvalued, distinct } = pairTasks(pairing, matching)
  const [ours, theirs] = [distinct.candidate, distinct.baseline].map(({ trials }) =>
    groupBy(
      trials.filter((trial) => brokeVerifier(trial) || trialValue(trial) !== null),
      ({ task }) => task,
    ),
  )
  const valuesOf = (trials: ComparedTrial[] = []): number[] =>
    trials.map((trial) => Number(!brokeVerifier(trial)))
  const tasks = [...paired.map(({ candidate }) => candidate.task.name), ...unvalued]
    .map((name) => ({ name, candidate: valuesOf(ours!.get(name)), baseline: valuesOf(theirs!.get(name)) }))
    .filter(({ candidate, baseline }) => candidate.length > 0 && baseline.length > 0)
  const p = dealtAttemptsP(tasks, 1)
  if (!isDrop(p)) return null
  const names = tasks.flatMap(({ name, candidate }) => (candidate.includes(0) ? name : [])).sort(compareNames)
  const reason = ours!.get(names[0]!)?.find(brokeVerifier)?.reason
  const fault = `A Verifier broke more often on the answers of ${labels.candidate} than on those of ${labels.baseline} (${stateP(p)}): ${nameSome(names)}.`
  return reason ? `${fault} ${oneLine(reason, MAX_REASON_LENGTH)}` : fault
}

/** A matrix names an Agent after its model, so a change of model would otherwise pass with no verdict at all. */
function faultsOfReplaced(pairs: readonly Pair[], unpaired: readonly Side[]): string[] {
  const namesIn = (id: string): string[] =>
    unpaired.filter(({ job }) => job.id === id).map(({ agent }) => agent.name)
  return pairs.flatMap(({ candidate_job_id, baseline_job_id }) => {
    const [added, gone] = [namesIn(candidate_job_id), namesIn(baseline_job_id)]
    return added.length > 0 && gone.length > 0
      ? `${nameSome(added)} took the place of ${nameSome(gone)}, and Agents are paired by name. Keep the old names, or choose a --baseline.`
      : []
  })
}

function faultOfPair(pair: Pair, labels: PairLabels, p: number | null, minCoverage: number): string | null {
  const { candidate, baseline } = labels
  if (pair.verdict === 'worse') return `${candidate} is worse than ${baseline}: ${nameRegressions(pair)}.`
  if (isDrop(p))
    return `${candidate} does worse than ${baseline} on these Tasks, by more than its attempts vary (${stateP(p)}): ${nameRegressions(pair)}.`
  if (pair.verdict === 'not_comparable' || pair.verdict === 'not_enough_data')
    return describePair(pair, labels)
  const covered = pair.shared_tasks + (pair.same_tasks ?? 0)
  const lack = describeLowCoverage(covered, covered + pair.left_out.length, minCoverage)
  return lack && `${candidate} and ${baseline} can be compared on ${lack}.`
}

/** Over the candidate's own Tasks and Verifiers, so that editing or adding one does not take it out of the gate. */
function faultsOfMustPass({ job, agent }: Side, label: string): string[] {
  const trials = (job.unshared ?? job).trials.filter((trial) => trial.agent === agent.name)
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

function cannotJudge(failure: string): GateReport {
  return { passed: false, failures: [failure], pairs: [] }
}

/**
 * Whether these very Tasks got worse, with a line for each fault. A gate that cannot judge fails.
 * `typedIds` are the Jobs as they were asked for.
 */
export function judgeGate(
  jobs: readonly JobToCompare[],
  comparison: Comparison,
  minCoverage: number,
  typedIds: readonly string[] = [],
): GateReport {
  // Its Agents would be judged against each other, and pass however far they all fell.
  if (jobs.length === 1 && typedIds.length > 1) {
    const names = list.format(typedIds.map((typed) => `"${typed}"`))
    return cannotJudge(`${names} name the same Job. Give the baseline a tag that the new Job does not have.`)
  }
  const pairs = [...comparison.across, ...comparison.benchmarks.flatMap((benchmark) => benchmark.pairs)]
  if (pairs.length === 0) return cannotJudge('There is no pair of Agents to judge.')
  const sides = new Map(sidesOf(jobs).map((side) => [side.key, side]))
  const tested = pairs.map((pair) => {
    const pairing = { candidate: sides.get(candidateKey(pair))!, baseline: sides.get(baselineKey(pair))! }
    const p_value = pair.shared_tasks > 0 ? testAttempts(pairing, pair, comparison.match) : null
    return { pair, pairing, p_value }
  })
  const pValues = tested.flatMap(({ p_value }) => p_value ?? [])
  const corrected = holm(pValues)
  const judged = tested.map(({ pair, pairing, p_value }) => {
    const { candidate, baseline, candidate_job_id, baseline_job_id } = pair
    const labels = labelPair(comparison, pair)
    const p_adjusted = p_value === null ? null : corrected[pValues.indexOf(p_value)]!
    const faults = [
      faultOfPair(pair, labels, p_adjusted, minCoverage) ?? [],
      faultOfBrokenVerifiers(pairing, labels, comparison.match) ?? [],
      faultsOfMustPass(pairing.candidate, labels.candidate),
    ].flat()
    const passed = faults.length === 0
    return {
      faults,
      report: { candidate, baseline, candidate_job_id, baseline_job_id, p_value, p_adjusted, passed },
    }
  })
  const paired = new Set(pairs.flatMap((pair) => [candidateKey(pair), baselineKey(pair)]))
  const unpaired = [...sides.values()].filter(({ key }) => !paired.has(key))
  // An Agent that the baseline's Job lacks has no pair, but must pass those Tasks too.
  const added = unpaired.filter(({ job }) => pairs.some((pair) => pair.candidate_job_id === job.id))
  const failures = new Set([
    ...judged.flatMap(({ faults }) => faults),
    ...faultsOfReplaced(pairs, unpaired),
    ...added.flatMap((side) => faultsOfMustPass(side, side.agent.name)),
  ])
  return { passed: failures.size === 0, failures: [...failures], pairs: judged.map(({ report }) => report) }
}
