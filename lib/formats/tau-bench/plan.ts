import { basename } from 'node:path'
import { pinBenchmark, pinTask } from '@/lib/domain/job/pins'
import type { AgentPlan, HeadlineFigure, JobPlan, TaskPlan } from '@/lib/domain/job/plan'
import { digestOfValue } from '@/lib/values/hash'
import { toText } from '@/lib/values/json'
import { importedAgent } from '../import/imported-agent'
import type { Entry, SurveyedEntry } from './entry'
import { TAU_VERIFIER } from './trial'

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0)
}

/** Stored Jobs hold these words, and `briefOf` goes by them. */
export const BRIEF_HEADING = 'The Agent serves a simulated user, who alone was told:\n\n'

/** What only the simulated user was told, if the Task is tau-bench's. */
export function briefOf({ input, instructions }: TaskPlan): string | null {
  return input === undefined && instructions?.startsWith(BRIEF_HEADING)
    ? instructions.slice(BRIEF_HEADING.length)
    : null
}

/** A Trial that broke does not hold its Task, so any attempt that does will serve. */
export function planTask(id: number, attempts: readonly SurveyedEntry[]): TaskPlan {
  const task = attempts.find(({ info }) => info.task)?.info.task
  return {
    name: `task-${id}`,
    tags: [],
    instructions: task ? BRIEF_HEADING + task.instruction : null,
    ...(task && { expected: { actions: task.actions, outputs: task.outputs } }),
    verifiers: [TAU_VERIFIER.name],
    pin: pinTask({ data: digestOfValue({ tau_bench: task ?? id }), environment: null, verifiers: null }),
  }
}

/** The file does not record its model. Only its name, which tau-bench makes from the settings, hints at it. */
export function planAgent(path: string): AgentPlan {
  const name = basename(path, '.json').replace(/(?<=.)(_range_.*|[-_](airline|retail))$/, '')
  return { ...importedAgent({ model: null, harness: null, version: null }), name }
}

function headlineOf(entries: readonly SurveyedEntry[], agent: string): HeadlineFigure[] {
  const rule = 'tau-bench averages over Trials, not Tasks, and counts one that ended in an exception as 0.'
  const value = sum(entries.map(({ reward }) => reward)) / entries.length
  const average: HeadlineFigure = { label: 'Average reward', value, agent, figure: 'score', rule }
  const userCosts = entries.flatMap(({ info }) => info.user_cost ?? [])
  if (userCosts.length === 0) return [average]
  const label = "Simulated user's cost in USD"
  const apart = 'tau-bench records what its simulated user cost, but not what the Agent did.'
  return [average, { label, value: sum(userCosts), agent: null, figure: null, rule: apart }]
}

export function domainOf({ traj: [first] }: Entry): SurveyedEntry['domain'] {
  return first && (/^# (\w+) agent policy/i.exec(toText(first.content))?.[1]?.toLowerCase() ?? null)
}

interface Planned {
  id: string
  path: string
  agent: AgentPlan
  /** In the order of Task, then attempt. */
  entries: readonly SurveyedEntry[]
  tasks: readonly TaskPlan[]
}

export function planJob({ id, path, agent, entries, tasks }: Planned): JobPlan {
  const domain = entries.find((entry) => entry.domain !== undefined)?.domain
  return {
    id,
    name: basename(path, '.json'),
    tags: [],
    created_at: null,
    origin: {
      kind: 'import',
      format: 'tau-bench',
      source: basename(path),
      headline: headlineOf(entries, agent.name),
    },
    link: null,
    benchmark: {
      name: domain ? `tau-bench ${domain}` : 'tau-bench',
      content_hash: pinBenchmark(tasks.map(({ pin }) => pin.content_hash)),
    },
    agents: [agent],
    verifiers: [TAU_VERIFIER],
    attempts: entries.reduce((most, { trial }) => Math.max(most, trial + 1), 1),
  }
}
