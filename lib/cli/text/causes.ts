import { HABIT_LABELS, type Habit } from '@/lib/results/causes/habits'
import { describeWithoutSuspects, formatShare, SUSPICION } from '@/lib/results/causes/words'
import type { Cause, JobCauses } from '@/lib/results/causes/cause'
import type { AgentResult } from '@/lib/results/schemas/result'
import { countOf, formatCount, oneLine } from '@/lib/values/format'
import { formatTable } from '../output'

const MAX_CAUSES = 15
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

export function formatCauses(
  { causes, without_suspects, failed_alike, habits }: JobCauses & { habits: Habit[] },
  agents: readonly AgentResult[],
): string {
  if (causes.length === 0) return 'No Trial of this Job failed or broke.'
  const rest = causes.slice(MAX_CAUSES)
  const alike = failed_alike.map(({ task }) => task).join(', ')
  return [
    without_suspects.length > 0 &&
      [
        ...without_suspects.map((each) =>
          describeWithoutSuspects(
            each,
            agents[0]?.score_range,
            agents.length > 1 ? agents.find(({ name }) => name === each.agent) : undefined,
          ),
        ),
        SUSPICION,
      ].join('\n'),
    ...causes.slice(0, MAX_CAUSES).map((cause) => formatCause(cause, agents.length > 1)),
    rest.length > 0 && `And ${countOf(rest.length, 'rarer cause')}, which --json lists.`,
    alike &&
      `Every Trial of ${countOf(failed_alike.length, 'Task')} fails in the same way: ${oneLine(alike, WIDTH)}`,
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
