import type { Cause, CausesReport, JobCauses } from '@/lib/results/causes/cause'
import { HABIT_LABELS } from '@/lib/results/causes/habits'
import { describeWithoutSuspects, formatShare, MEASURED_NOTE, SUSPICION } from '@/lib/results/causes/words'
import { countOf, formatCount, oneLine } from '@/lib/values/format'
import { formatTable } from '../output'
import { describeFiltered } from './job'

const MAX_CAUSES = 15
const MAX_TASKS = 10
const WIDTH = 160

function formatCause(
  { id, label, suspect, count, by_agent, tasks, examples }: Cause,
  hasSeveralAgents: boolean,
): string {
  const agents = by_agent.map((each) => `${each.agent} ${formatCount(each.count)}`).join(', ')
  const lines = [
    `${countOf(count, 'Trial')}: ${oneLine(label, WIDTH)}${suspect ? ' (suspect)' : ''}`,
    oneLine(`In ${countOf(tasks.length, 'Task')}${hasSeveralAgents ? `; ${agents}` : ''}`, WIDTH),
    ...examples.map(
      ({ text, count, trial_id }) => `${oneLine(text, WIDTH)} (${formatCount(count)}, such as ${trial_id})`,
    ),
    `Its Trials: --cause ${id}`,
  ]
  return lines.join('\n    ')
}

/** Null where no Trial is suspect. */
export function formatSuspects(
  { without_suspects }: JobCauses,
  agents: CausesReport['agents'],
): string | null {
  const lines = without_suspects.map((each) =>
    describeWithoutSuspects(
      each,
      agents[0]?.score_range,
      agents.length > 1 ? agents.find(({ name }) => name === each.agent) : undefined,
    ),
  )
  return lines.length > 0 ? [...lines, SUSPICION].join('\n') : null
}

function formatFailedAlike({ failed_alike, causes, agents }: CausesReport): string {
  const whose = agents.length > 1 ? 'Every Agent fails' : 'Every attempt fails'
  const rows = failed_alike.slice(0, MAX_TASKS).map(({ task, trials, cause_id }) => {
    const label = causes.find(({ id }) => id === cause_id)?.label ?? ''
    return [task, formatCount(trials), oneLine(label, WIDTH / 2)]
  })
  const rest = failed_alike.length - rows.length
  return [
    `${whose} in the same way on ${countOf(failed_alike.length, 'Task')}:`,
    formatTable(['Task', 'Trials', 'Cause'], rows),
    ...(rest > 0 ? [`And ${formatCount(rest)} more, which --json lists.`] : []),
  ].join('\n')
}

export function formatCauses(report: CausesReport): string {
  const { causes, failed_alike, habits, agents, partial, filtered } = report
  const rest = causes.slice(MAX_CAUSES)
  return [
    partial && 'This Job is partial: not every planned Trial was played.',
    formatSuspects(report, agents),
    filtered && `${describeFiltered(filtered)} Only those are counted below.`,
    causes.length === 0 &&
      `No Trial ${filtered ? 'that matches' : 'of this Job'} failed or broke.\n${MEASURED_NOTE}`,
    ...causes.slice(0, MAX_CAUSES).map((cause) => formatCause(cause, agents.length > 1)),
    rest.length > 0 && `And ${countOf(rest.length, 'rarer cause')}, which --json lists.`,
    failed_alike.length > 0 && formatFailedAlike(report),
    habits.length > 0 &&
      formatTable(
        ['Habit', 'Of failures', 'Of passes'],
        habits.map(({ habit, failures, passes }) => [
          HABIT_LABELS[habit],
          formatShare(failures),
          formatShare(passes),
        ]),
      ),
  ]
    .filter(Boolean)
    .join('\n\n')
}
