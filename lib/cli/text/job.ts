import { adviseOnCap } from '@/lib/domain/job/ending-cause'
import { explainHoldUp, type HoldUp, START_WORKER_COMMAND } from '@/lib/domain/job/queued-run'
import { countPlayed, type StatusCounts } from '@/lib/domain/job/status'
import { formatCost, formatTotalCost } from '@/lib/domain/spend/format-amount'
import { mayHaveSpent } from '@/lib/domain/spend/usage'
import { STOP_REASONS } from '@/lib/domain/trial/execution'
import { STOP_REASON_CLAUSES, wasCutShort } from '@/lib/domain/trial/reason'
import { describeDenominator, describePartial, describePasses } from '@/lib/results/denominator'
import { countBy } from '@/lib/results/group'
import { carriedSpend, hasSimulatedSpend } from '@/lib/results/job-totals'
import { describeProjection, describeSample } from '@/lib/results/projection'
import { describeOrderChange, rankAgents, scoreRangeOf } from '@/lib/results/ranking'
import type { Filtered, JobReport, ListedJob } from '@/lib/results/schemas/job'
import type { AgentResult } from '@/lib/results/schemas/result'
import type { TrialReport } from '@/lib/results/schemas/trial'
import { formatSourceValues, listUncompared } from '@/lib/results/source-figures'
import {
  countOf,
  formatCount,
  formatDuration,
  formatInterval,
  formatMean,
  formatScore,
  markSimulated,
  oneLine,
  UNKNOWN,
} from '@/lib/values/format'
import { needsPartialMark } from '@/lib/viewing/job-query'
import { formatGitState, jobBadge, trialBadge } from '@/lib/viewing/labels'
import { describePartlyJudged } from '@/lib/viewing/partial-evidence'
import { formatTable } from '../output'
import { formatRescore } from './rescore'

const REASON_WIDTH = 60
const MAX_FAILURES = 5

type JobFigures = Omit<JobReport, 'trials'> & { statuses: StatusCounts }

function countTrials({ statuses }: JobFigures): number {
  return Object.values(statuses).reduce((sum, count) => sum + count, 0)
}

function agentRow(agent: AgentResult): string[] {
  return [
    markSimulated(agent.name, agent.simulated),
    formatMean(agent.score, agent.score_range),
    formatInterval(agent.interval, agent.score_range),
    describePasses(agent) ?? UNKNOWN,
    formatCost(agent.cost_per_trial, agent.cost_gap),
    formatDuration(agent.latency?.p50_ms ?? null),
    describeDenominator(agent.outcomes),
  ]
}

function describePart(job: JobFigures): string | null {
  if (!job.partial) return null
  return `This Job is partial. ${describePartial(countPlayed(job.statuses), countTrials(job), job.source?.trials_in_run)}`
}

function describeCarried(job: JobFigures): string | null {
  const { reuse, agents } = job
  if (!reuse) return null
  const all = `Reused ${reuse.job_id}: ${formatCount(reuse.carried)} of ${countOf(countTrials(job), 'Trial')} carried over.`
  const byAgent = agents.flatMap(({ name, carried, trials }) =>
    carried ? `${name}: ${formatCount(carried)} of ${formatCount(trials)}` : [],
  )
  return [all, ...(agents.length > 1 ? byAgent : [])].join('\n  ')
}

function describeCutShort({ name, stop_reasons }: AgentResult): string[] {
  return STOP_REASONS.filter(wasCutShort).flatMap((reason) => {
    const count = stop_reasons[reason]
    return count
      ? `${name}: ${countOf(count, 'Trial')} ended because ${STOP_REASON_CLAUSES[reason]} (${reason}).`
      : []
  })
}

function describeSpend(job: JobFigures): string {
  const { usage } = job
  const parts = [`Agents ${formatTotalCost(usage.agent)}`]
  if (mayHaveSpent(usage.verifiers)) parts.push(`Verifiers ${formatTotalCost(usage.verifiers)}`)
  if (mayHaveSpent(usage.environment)) parts.push(`Environment ${formatTotalCost(usage.environment)}`)
  const caveat = hasSimulatedSpend(job) ? ' (simulated models have made-up prices)' : ''
  const spend = `Spend: ${parts.join('; ')}${caveat}`
  if (!usage.carried_over) return spend
  return `${spend}\nPaid in the original Job, and not spent again: ${formatTotalCost(carriedSpend(usage.carried_over))}`
}

function describeSimulatedJudges({ simulated_judges: names }: JobFigures): string | null {
  return names.length > 0 ? `Scores include the grades of a simulated judge: ${names.join(', ')}` : null
}

function describeSource({ source, agents }: JobFigures): string {
  if (!source) return ''
  const differences = source.figures
    .filter(({ differs }) => differs)
    .map((figure) => {
      const { theirs, ours } = formatSourceValues(figure)
      const whose = agents.length > 1 && figure.agent ? ` of ${figure.agent}` : ''
      return `${figure.label}${whose}: ${source.format} reports ${theirs}, and Trialbook counts ${ours}. ${figure.rule}`
    })
  const others = listUncompared(source)
  return [...differences, ...(others ? [`${source.format} also reports: ${others}`] : [])].join('\n')
}

function describePilot({ sample, projection, rescore }: JobFigures): string | null {
  if (sample && rescore) return describeSample(sample)
  return sample && [describeSample(sample), ...describeProjection(sample, projection)].join('\n')
}

export function describeFiltered({ matching, of }: Filtered): string {
  return `The filter matches ${formatCount(matching)} of the Job's ${countOf(of, 'Trial')}.`
}

export function formatHoldUp(holdUp: HoldUp): string {
  const details = holdUp.cause === 'declined' ? holdUp.reasons : [START_WORKER_COMMAND]
  return [explainHoldUp(holdUp), ...details].join('\n  ')
}

/** The Job's standing, its leaderboard and its spend. */
export function formatJobFigures(job: JobFigures, site: string | null = null): string {
  const heading = `${job.name}  ${job.id}  ${jobBadge(job).label}, ${countOf(countTrials(job), 'Trial')}`
  const leaderboard = formatTable(
    ['Agent', 'Score', '95% interval', 'Passes', 'Cost per Trial', 'Median latency', 'Trials counted'],
    rankAgents(job.agents).map(agentRow),
  )
  return [
    [
      heading,
      job.tags.length > 0 && `Tags: ${job.tags.join(', ')}`,
      job.git && `Commit: ${formatGitState(job.git)}`,
    ]
      .filter(Boolean)
      .join('\n'),
    formatEnding(job),
    job.hold_up && formatHoldUp(job.hold_up),
    describePart(job),
    leaderboard,
    describeCarried(job),
    describeOrderChange(job.agents),
    job.agents.flatMap(describeCutShort).join('\n'),
    describePartlyJudged(job.partly_judged),
    describeSimulatedJudges(job),
    describeSpend(job),
    describePilot(job),
    describeSource(job),
    job.rescore && formatRescore(job.rescore, scoreRangeOf(job), site),
  ]
    .filter(Boolean)
    .join('\n\n')
}

export function formatJobSummary(job: JobReport, site: string | null = null): string {
  return formatJobFigures({ ...job, statuses: countBy(job.trials, ({ status }) => status) }, site)
}

export function formatJobTrials(job: Pick<JobReport, 'agents' | 'trials' | 'interrupted' | 'reuse'>): string {
  const range = scoreRangeOf(job)
  return formatTable(
    ['Trial', 'Agent', 'Task', 'Attempt', 'Result', 'Score', 'Reason'],
    Array.from(job.trials, (trial) => [
      trial.id,
      trial.agent,
      trial.task,
      String(trial.attempt),
      trialBadge(trial, job.interrupted).label + (job.reuse && trial.carried_from ? ', carried over' : ''),
      formatScore(trial.score, range),
      trial.verdict === 'passed' ? '' : oneLine(trial.reason ?? '', REASON_WIDTH),
    ]),
  )
}

/** The first Trials that failed or broke, and the commands that tell more. Null when there is none. */
export function formatFailures({ id, agents, trials, interrupted, reuse }: JobReport): string | null {
  const count = agents.reduce((sum, { verdicts: { failed = 0, error = 0 } }) => sum + failed + error, 0)
  const first: TrialReport[] = []
  for (const trial of trials) {
    if (first.length === Math.min(count, MAX_FAILURES)) break
    if (trial.verdict === 'failed' || trial.verdict === 'error') first.push(trial)
  }
  if (!first[0]) return null
  return [
    formatJobTrials({ agents, trials: first, interrupted, reuse }),
    count > first.length && `And ${formatCount(count - first.length)} more: npx trialbook job show ${id}`,
    `To see why: npx trialbook trial show ${first[0].id}`,
  ]
    .filter(Boolean)
    .join('\n')
}

/** For the Agents that finished Trials at a cost that nobody knows. */
export function adviseOnCost({ agents }: JobReport): string | null {
  return agents.some(({ outcomes, cost_per_trial }) => outcomes.scored > 0 && cost_per_trial.value === null)
    ? 'The cost is unknown. Give the Agent its `prices`, or `modelFree: true` if it calls no model. A client that does not use `fetch` is not seen: return its `usage`.'
    : null
}

function markedName(job: ListedJob): string {
  const { name, sample, link } = job
  const marks = [sample && 'pilot', link?.kind, needsPartialMark(job) && 'partial'].filter(Boolean)
  return marks.length > 0 ? `${name} (${marks.join(', ')})` : name
}

export function formatJobs({ items }: { items: ListedJob[] }): string {
  return formatTable(
    ['Job', 'Name', 'Status', 'Trials', 'Started (UTC)', 'Commit', 'Tags'],
    items.map((job) => [
      job.id,
      markedName(job),
      jobBadge(job).label,
      formatCount(job.trial_count),
      job.created_at.slice(0, 16).replace('T', ' '),
      job.git ? formatGitState(job.git) : '',
      job.tags.join(', '),
    ]),
  )
}

/** Why a Job ended early, and after a spend cap the command to go on. */
export function formatEnding({ id, ending_reason, ending_cause }: Omit<JobReport, 'trials'>): string | null {
  const advice = adviseOnCap(id, ending_cause)
  return advice ? `${ending_reason} ${advice.text} ${advice.command}` : ending_reason
}
