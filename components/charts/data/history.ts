import { describeFewerTasks } from '@/lib/results/compare/compared-agent'
import { groupBy } from '@/lib/results/group'
import { fittedScoreAxis } from './axes'
import { type ChartSource, rangeOf, scoreFacts, trialsOf } from './chart-source'
import { shortLabels } from './labels'
import type { Entry, Point, PointsData } from './marks'

/** How far apart, in Jobs, the Agents of one Job stand at most, so that their intervals do not hide each other. */
const WIDEST_DODGE = 0.3

/** Different Agents that ran on one day are rivals, and their order in time would pass for a trend. */
export function hasHistory({ agents }: ChartSource): boolean {
  const days = new Set(
    agents.map(({ job_created_at }) => new Date(job_created_at).toISOString().slice(0, 10)),
  )
  return days.size > 1 || agents.some(({ namesake }) => namesake > 0)
}

/** Jobs are evenly spaced in the order they ran: some are minutes apart, and some months. */
export function scoreHistory({ agents, query }: ChartSource): PointsData & { entries: Entry[] } {
  const inOrder = agents.toSorted((a, b) => Date.parse(a.job_created_at) - Date.parse(b.job_created_at))
  const jobs = [...groupBy(inOrder, ({ job_id }) => job_id).values()]
  const moments = jobs.map(([first]) => new Date(first?.job_created_at ?? 0).toISOString())
  const placed = jobs.flatMap((ofJob, position) =>
    ofJob
      .toSorted((a, b) => a.name.localeCompare(b.name, 'en'))
      .map((agent, index) => {
        const ran = `${moments[position]?.slice(0, 16).replace('T', ' ')} UTC`
        const entry: Entry = {
          agent,
          href: trialsOf(agent, query),
          facts: [['Ran', ran], ...scoreFacts(agent)],
        }
        const dodge = (index - (ofJob.length - 1) / 2) * Math.min(0.03, WIDEST_DODGE / ofJob.length)
        return { ...entry, x: position + dodge }
      }),
  )
  const points = placed.flatMap((point): Point[] => {
    const { score, interval } = point.agent
    return score === null ? [] : [{ ...point, y: score, interval, hollow: point.agent.tasks_lacking > 0 }]
  })
  const days = new Set(moments.map((moment) => moment.slice(0, 10)))
  const format = (position: number): string =>
    moments[position]?.slice(0, days.size < jobs.length ? 16 : 10).replace('T', '\u00a0') ?? ''
  const series = [...groupBy(points, ({ agent }) => agent.name).values()]
  const lines = series.map((ofAgent) => ofAgent.filter(({ hollow }) => !hollow))
  const ends = lines.flatMap((line) => line.slice(-1))
  const labels = shortLabels(ends.map(({ agent }) => ({ name: agent.name, job_label: null })))
  return {
    entries: placed,
    points: points.map((point) => ({
      ...point,
      label: describeFewerTasks(point.agent) ?? labels[ends.indexOf(point)],
    })),
    lines: lines.map((line) => ({
      points: line,
      color: line[0]?.agent.color,
    })),
    x: {
      domain: [-0.4, jobs.length - 0.6],
      ticks: jobs.map((_, position) => position),
      format,
      title: 'Jobs, in the order they ran (UTC)',
    },
    y: fittedScoreAxis(
      points.flatMap(({ y, interval }) => interval ?? y),
      rangeOf(agents),
    ),
  }
}
