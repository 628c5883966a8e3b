import type { WorkSummary } from '@/lib/results/agent-result'
import { describeFewerTasks } from '@/lib/results/compare/compared-agent'
import type { Resource } from '@/lib/results/compare/frontier'
import { REPEATED } from '@/lib/results/eval-runs'
import { groupBy } from '@/lib/results/group'
import { formatDay } from '@/lib/results/job-label'
import type { AgentResult } from '@/lib/results/schemas/result'
import { countOf, formatInterval, formatMean, type ScoreRange } from '@/lib/values/format'
import type { MarkedAgent } from '../chart-agent'
import { fittedScoreAxis, placeOn, resourceAxis } from './axes'
import { type ChartSource, trialsOf } from './chart-source'
import type { Entry, Fact, Point, PointsData } from './marks'
import { loadOf, RESOURCE_TITLES } from './trade-off'

/** How far apart, in Jobs, the Agents of one Job stand at most, so that their intervals do not hide each other. */
const WIDEST_DODGE = 0.3

export interface RunAgent
  extends MarkedAgent, WorkSummary, Pick<AgentResult, 'score' | 'interval' | 'score_range' | 'carried'> {
  href: string
  /** Why its figures do not stand for the whole Job, such as "partial". */
  shortfall: string | null
}

/** One Job among those that are drawn over time. */
export interface Run {
  created_at: string
  agents: RunAgent[]
  /** Its Tasks are not those of the run before it. */
  tasks_changed?: boolean
  /** A word for a run that played only a part of the Tasks, such as "pilot". */
  part?: string
  facts?: Fact[]
}

export type Measure = 'score' | Resource

export interface History extends PointsData {
  entries: Entry[]
  /** Each Agent once, with its latest whole figure. */
  legend: (MarkedAgent & Pick<Point, 'qualifier'>)[]
}

/** Different Agents that ran on one day are rivals, and their order in time would pass for a trend. */
export function hasHistory({ agents }: ChartSource): boolean {
  const days = new Set(
    agents.map(({ job_created_at }) => new Date(job_created_at).toISOString().slice(0, 10)),
  )
  return days.size > 1 || agents.some(({ namesake }) => namesake > 0)
}

/** A comparison's Jobs, oldest first. */
export function runsOf({ agents, query }: ChartSource): Run[] {
  const inOrder = agents.toSorted((a, b) => Date.parse(a.job_created_at) - Date.parse(b.job_created_at))
  // The same Trials under the same Verifiers would pass for a result that held.
  const isRepeat = ({ name, score, carried, trials, job_id }: (typeof agents)[number]): boolean =>
    carried === trials &&
    inOrder.find((each) => each.name === name && each.score === score)?.job_id !== job_id
  return [...groupBy(inOrder, ({ job_id }) => job_id).values()].map((ofJob) => ({
    created_at: ofJob[0]?.job_created_at ?? '',
    part: ofJob[0]?.partial ? 'partial' : undefined,
    agents: ofJob.map((agent) => ({
      ...agent,
      href: trialsOf(agent, query),
      shortfall: describeFewerTasks(agent) ?? (agent.partial ? 'partial' : isRepeat(agent) ? REPEATED : null),
    })),
  }))
}

function tickNames(runs: readonly Run[]): string[] {
  const moments = runs.map(({ created_at }) => new Date(created_at).toISOString())
  const areAlike = (length: number): boolean => new Set(moments.map((at) => at.slice(0, length))).size === 1
  return moments.map((at) => {
    if (areAlike(10)) return `${at.slice(11, 16)} UTC`
    const isLong = Date.parse(moments.at(-1) ?? at) - Date.parse(moments[0] ?? at) > 300 * 86_400_000
    return isLong ? at.slice(0, 10) : formatDay(at)
  })
}

/**
 * Jobs are evenly spaced in the order they ran: some are minutes apart, and some months. A line joins an Agent's whole
 * figures on the same Tasks, and any other figure is hollow.
 */
export function history(runs: readonly Run[], measure: Measure): History {
  const everyAgent = runs.flatMap(({ agents }) => agents)
  const names = [...new Set(everyAgent.map(({ name }) => name))]
  const range: ScoreRange = [
    Math.min(0, ...everyAgent.map(({ score_range }) => score_range[0])),
    Math.max(1, ...everyAgent.map(({ score_range }) => score_range[1])),
  ]
  const changes = runs.flatMap(({ tasks_changed }, position) => (tasks_changed ? [position] : []))
  const placed = runs.flatMap(({ agents, created_at, part, facts = [] }, position) =>
    agents
      .toSorted((a, b) => a.name.localeCompare(b.name, 'en'))
      .map(({ href, shortfall, ...own }, index) => {
        const isScore = measure === 'score'
        const { value, text, bound } = isScore
          ? { value: own.score, text: formatMean(own.score, range), bound: undefined }
          : loadOf(own, measure, everyAgent)
        const figures: Fact[] = [
          [isScore ? 'Score' : RESOURCE_TITLES[measure], shortfall ? `${text} (${shortfall})` : text],
          ...(isScore ? [['95% interval', formatInterval(own.interval, range)] satisfies Fact] : []),
          ...(own.carried ? [['Carried over', countOf(own.carried, 'Trial')] satisfies Fact] : []),
        ]
        const ran = `${new Date(created_at).toISOString().slice(0, 16).replace('T', ' ')} UTC`
        const dodge =
          (index - (agents.length - 1) / 2) * Math.min(0.012 * runs.length, WIDEST_DODGE / agents.length)
        return {
          // Here the shape of a mark tells Agents apart, since its place already tells the Job.
          agent: { ...own, namesake: names.indexOf(own.name) },
          href,
          facts: [['Ran', ran] satisfies Fact, ...figures, ...facts],
          x: position + (isScore ? dodge : 0),
          interval: isScore ? own.interval : null,
          hollow: shortfall !== null || bound !== undefined,
          isWhole: (shortfall === null || shortfall === REPEATED) && bound === undefined,
          label: index === 0 ? part : undefined,
          stretch: changes.filter((change) => change <= position).length,
          value,
          text,
        }
      }),
  )
  const known = placed.flatMap(({ value, ...point }) => (value === null ? [] : [{ ...point, y: value }]))
  const values = known.map(({ y }) => y)
  const axis =
    measure === 'score'
      ? fittedScoreAxis(
          known.flatMap(({ y, interval }) => interval ?? y),
          range,
        )
      : resourceAxis(measure, values)
  const points = known.map((point) => ({ ...point, y: placeOn(axis, point.y) }))
  const whole = points.filter(({ hollow }) => !hollow)
  const ticks = tickNames(runs)
  return {
    entries: placed.toReversed(),
    points,
    lines: [...groupBy(whole, ({ agent, stretch }) => `${stretch} ${agent.name}`).values()].map((line) => ({
      points: line,
      color: line[0]?.agent.color,
    })),
    legend: [...groupBy(points, ({ agent }) => agent.name).values()].flatMap((own) =>
      own.slice(-1).map(({ agent }) => ({
        ...agent,
        job_label: null,
        partial: false,
        qualifier: own.findLast(({ isWhole }) => isWhole)?.text,
      })),
    ),
    dividers: { at: changes.map((position) => position - 0.5), label: 'Tasks changed' },
    x: {
      domain: [-0.5, runs.length - 0.5],
      ticks: ticks.flatMap((name, position) => (name === ticks[position - 1] ? [] : [position])),
      format: (position) => ticks[position]?.replace(' ', '\u00a0') ?? '',
    },
    y: axis,
  }
}
