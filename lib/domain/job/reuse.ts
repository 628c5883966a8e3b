import { countOf, formatCount } from '@/lib/values/format'

/** What becomes of some of a new Job's Trials. The three add up to all of them. */
export interface ReuseCounts {
  /** Carried over with their scores. */
  carried: number
  /** Carried over, and then scored again. */
  rescored: number
  played: number
}

export interface AgentReuse extends ReuseCounts {
  name: string
  /** Why its Trials are played. */
  causes: { cause: string; trials: number }[]
}

/** What a Job would carry over from the one that it reuses, and what it would play. */
export interface ReuseSummary extends ReuseCounts {
  job_id: string
  agents: AgentReuse[]
}

export function describeCounts({ carried, rescored, played }: ReuseCounts): string {
  const parts = [
    `${formatCount(carried + rescored)} carried over`,
    rescored > 0 && ` (${formatCount(rescored)} scored again)`,
    `, ${formatCount(played)} to play`,
  ]
  return parts.filter(Boolean).join('')
}

/** A line for each cause for which Trials are played, with the Agents that share it. */
export function listCauses({ agents }: ReuseSummary): string[] {
  const byCause = new Map<string, { names: string[]; trials: number }>()
  for (const { name, causes } of agents) {
    for (const { cause, trials } of causes) {
      const before = byCause.get(cause) ?? { names: [], trials: 0 }
      byCause.set(cause, { names: [...before.names, name], trials: before.trials + trials })
    }
  }
  return Array.from(byCause, ([cause, { names, trials }]) => {
    const whose = names.length === agents.length ? '' : ` of ${names.join(', ')}`
    return `${countOf(trials, 'Trial')}${whose}: ${cause}.`
  })
}

export function describeReuse(summary: ReuseSummary): string {
  return [`Reusing ${summary.job_id}: ${describeCounts(summary)}.`, ...listCauses(summary)].join('\n  ')
}
