import { countOf } from '@/lib/values/format'
import { describeOrderChange, isUnranked } from '../ranking'
import { type ComparedAgent, describeFewerTasks } from './compared-agent'
import type { BenchmarkComparison, Comparison } from './comparison'
import { baselineKey, candidateKey } from './pair'
import { labelAgent } from './sentence'

export interface Caveat {
  tone: 'warning' | 'info'
  text: string
}

const list = new Intl.ListFormat('en-GB')

function listAgents(agents: readonly ComparedAgent[]): string {
  return list.format(agents.map(labelAgent))
}

function ofMismatches({ mismatched }: BenchmarkComparison): string | false {
  return (
    mismatched.length > 0 &&
    `${countOf(mismatched.length, 'Task is', 'Tasks are')} matched by name although the work or its grading has changed, so a difference may not be the Agents' own.`
  )
}

function ofUnsharedVerifiers(
  { unshared_verifiers }: BenchmarkComparison,
  { jobs }: Comparison,
): string | false {
  const lists = jobs.flatMap(({ id, short_label }) => {
    const names = unshared_verifiers.filter(({ job_id }) => job_id === id).map(({ name }) => `"${name}"`)
    return names.length > 0 ? `${list.format(names)} in ${short_label}` : []
  })
  return (
    lists.length > 0 &&
    `Scores are by the Verifiers that every Job has, so they may differ from a Job's own. Left out: ${lists.join('; ')}.`
  )
}

function ofRegraded({ regraded }: BenchmarkComparison, { jobs }: Comparison): string | false {
  const sentences = regraded.map(({ job_id, trials, now_failed, now_passed }) => {
    const others = trials - now_failed - now_passed
    const parts = [
      now_failed > 0 && `${countOf(now_failed, 'Trial')} changed to failed`,
      now_passed > 0 && `${countOf(now_passed, 'Trial')} changed to passed`,
      others > 0 && `${countOf(others, 'Trial')} changed only in score`,
    ].filter((part) => part !== false)
    const job = jobs.find(({ id }) => id === job_id)?.short_label
    return `The same answers are graded otherwise in ${job}: ${list.format(parts)}.`
  })
  return sentences.length > 0 && sentences.join(' ')
}

/** Where Agents are paired by name. */
function ofUnpaired({ agents, pairs }: BenchmarkComparison): string | false {
  const paired = new Set(pairs.flatMap((pair) => [candidateKey(pair), baselineKey(pair)]))
  const names = new Set(agents.filter(({ key }) => !paired.has(key)).map(({ name }) => name))
  return (
    pairs.length > 0 &&
    names.size > 0 &&
    `Agents are paired by name, which leaves ${list.format(names)} without a verdict. To judge them all, take one Agent as the baseline.`
  )
}

function ofLeftOut({ shared_tasks, left_out }: BenchmarkComparison): string | false {
  return (
    shared_tasks > 0 &&
    left_out.length > 0 &&
    `Scores are over the ${countOf(shared_tasks, 'Task')} that every Job shares, so they may differ from a Job's own. ${countOf(left_out.length, 'other Task is', 'other Tasks are')} left out.`
  )
}

function ofErrors({ agents, errors_change_order }: BenchmarkComparison): string | false {
  return errors_change_order && (describeOrderChange(agents, labelAgent) ?? false)
}

function ofPartialJobs({ agents }: BenchmarkComparison, { jobs }: Comparison): string | false {
  const partial = jobs.filter(({ id }) => agents.some((agent) => agent.partial && agent.job_id === id))
  if (partial.length === 0) return false
  const names = list.format(partial.map(({ label }) => label))
  const subject = partial.length === 1 ? `The Job ${names} is` : `The Jobs ${names} are`
  const coverage = new Set(agents.filter(isUnranked).flatMap((agent) => describeFewerTasks(agent) ?? []))
  const ending = coverage.size > 0 ? ` Scores on only ${list.format(coverage)} are not ranked.` : ''
  return `${subject} partial: not every planned Trial was played.${ending}`
}

function ofNegativeScores({ agents }: BenchmarkComparison): string | false {
  return (
    agents.some(
      ({ score_range, outcomes }) =>
        score_range[0] < 0 && outcomes.agent_failure + outcomes.infrastructure_error > 0,
    ) && 'Some scores are under 0, so an Agent failure or an error that counts as 0 can raise a mean.'
  )
}

function ofTimings({ agents, shared_tasks }: BenchmarkComparison): string | false {
  const totals = agents.filter(({ latency }) => latency?.is_total)
  return (
    shared_tasks > 0 &&
    totals.length > 0 &&
    agents.some(({ latency }) => latency?.is_total === false) &&
    `The latency of ${listAgents(totals)} includes setup and scoring, since the source has only a total. The rest is the Agent's own time, so the two are not alike.`
  )
}

function ofPending({ agents }: BenchmarkComparison): string | false {
  const pending = agents.reduce((sum, { outcomes }) => sum + outcomes.pending, 0)
  return (
    pending > 0 &&
    `${countOf(pending, 'Trial is', 'Trials are')} unfinished or awaiting review, so these figures can still move.`
  )
}

function ofUnevenValues({ agents }: BenchmarkComparison): string | false {
  return (
    agents.some(({ partial, tasks_lacking }) => tasks_lacking > 0 && !partial) &&
    'The means are not all over the same Tasks: some have a score from one Agent and none from another.'
  )
}

function ofSimulatedAgents({ agents }: BenchmarkComparison): string | false {
  const simulated = agents.filter((agent) => agent.simulated)
  const subject = simulated.length === agents.length ? 'Every Agent here' : listAgents(simulated)
  const verb = simulated.length === agents.length || simulated.length === 1 ? 'is' : 'are'
  return (
    simulated.length > 0 &&
    `${subject} ${verb} simulated, with made-up prices: this says nothing of any real model.`
  )
}

function ofSimulatedJudges(
  { simulated_judges }: BenchmarkComparison,
  { verifier }: Comparison,
): string | false {
  const names = simulated_judges.filter((name) => name === (verifier ?? name))
  return names.length > 0 && `Scores include the grades of a simulated judge: ${list.format(names)}.`
}

type Check = (benchmark: BenchmarkComparison, comparison: Comparison) => string | false

const CHECKS: [Caveat['tone'], Check][] = [
  ['warning', ofMismatches],
  ['warning', ofUnsharedVerifiers],
  ['warning', ofRegraded],
  ['warning', ofPartialJobs],
  ['warning', ofErrors],
  ['warning', ofNegativeScores],
  ['warning', ofLeftOut],
  ['warning', ofTimings],
  ['info', ofUnpaired],
  ['info', ofPending],
  ['info', ofUnevenValues],
  ['info', ofSimulatedAgents],
  ['info', ofSimulatedJudges],
]

/** What a reader must know before trusting one Benchmark's figures, warnings first. */
export function findCaveats(comparison: Comparison, benchmark: BenchmarkComparison): Caveat[] {
  return CHECKS.flatMap(([tone, check]) => {
    const text = check(benchmark, comparison)
    return text ? [{ tone, text }] : []
  })
}
