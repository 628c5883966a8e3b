import type { AgentPlan, JobPlan, TaskPlan } from '@/lib/domain/job/plan'
import type { AgentReuse, ReuseCounts, ReuseSummary } from '@/lib/domain/job/reuse'
import { withServiceVersion } from '@/lib/domain/job/service-version'
import type { StoredJob } from '@/lib/domain/job/stored-job'
import { holdsMask } from '@/lib/domain/secrets'
import { findStoredMedia } from '@/lib/domain/trial/content-parts'
import { isUnderWay } from '@/lib/domain/trial/status'
import type { TrialState } from '@/lib/domain/trial/trial'
import { mapByName } from '@/lib/values/iterables'
import { stringifyJson } from '@/lib/values/json'
import type { EvalTerms } from '../child/protocol'
import { findUnpinnedChanges } from '../pins/compare'
import { type EvalPlan, verifiersOf } from '../plan'
import { gradesAlike } from '../rescore/carry-over'
import { findTaskChange } from '../rescore/plan-rescore'

type Terms = Pick<EvalTerms, 'unseenAgents' | 'hasEnvironment'>

/** Which Trials of an earlier Job stand for those of a new one. */
export interface Reuse {
  original: StoredJob
  tasks: TaskPlan[]
  carried: TrialState[]
  /** By Agent: the version that its service must answer with before any of its Trials is carried over. */
  serviceVersions: Map<string, string>
  summary: ReuseSummary
}

function findPackageCause({ packages = {} }: AgentPlan, { packages: before = {} }: AgentPlan): string | null {
  const name = Object.keys(packages).find((each) => packages[each] !== before[each])
  if (!name) return null
  return before[name]
    ? `the package ${name} went from ${before[name]} to ${packages[name]}`
    : `that Job has no record of the version of the package ${name}`
}

/** Why none of the Agent's earlier Trials stands, or null. */
function findAgentCause(agent: AgentPlan, before: AgentPlan | undefined, terms: Terms): string | null {
  if (!before) return 'the Agent is not in that Job'
  const unseen = terms.unseenAgents.get(agent.name)
  if (unseen) return unseen
  // A Job that is resumed may have heard from its service already, and its pin then has the version.
  const { content_hash } =
    'service_version' in agent ? agent : withServiceVersion(agent, before.service_version)
  if (content_hash !== before.content_hash || agent.simulated !== before.simulated) return 'the Agent changed'
  const isService = agent.harness === 'http' || before.service_version !== undefined
  if (isService && !before.service_version && agent.version === null)
    return 'the service names no `version`, so a change to it would not show'
  const [changed] = findUnpinnedChanges(before, agent)
  return changed ? `the Agent depends on ${changed}, which changed` : findPackageCause(agent, before)
}

/** Only an Environment can show an Agent the answer key. A mask or a file may hide what the plans differ in. */
function differsOnlyInKey(before: TaskPlan, task: TaskPlan, { hasEnvironment }: Terms): boolean {
  const shown = ({ input, metadata, instructions, pin }: TaskPlan): string =>
    stringifyJson({ input, metadata, instructions, environment: pin.environment })
  const [oldKey, key] = [before, task].map(({ expected }) => stringifyJson({ expected }))
  if (hasEnvironment || oldKey === key || shown(before) !== shown(task)) return false
  return !holdsMask(shown(task) + key) && findStoredMedia(task.expected).length === 0
}

function findTaskCause(task: TaskPlan, before: TaskPlan | undefined, terms: Terms): string | null {
  if (!before) return 'the Task is not in that Job'
  return differsOnlyInKey(before, task, terms) ? null : findTaskChange(before, task)
}

/** An Agent's own failure is carried over like any result, since to play it again would be a second chance. */
function findTrialCause(trial: TrialState | undefined, hasTests: boolean): string | null {
  if (!trial) return 'that Job had fewer attempts'
  if (trial.status === 'cancelled' || isUnderWay(trial.status)) return 'that Job never finished them'
  const isLost =
    trial.outcome === 'infrastructure_error' && (hasTests || trial.error_code !== 'verifier_failed')
  return isLost ? 'they met an infrastructure error' : null
}

function keepsScores(
  job: Pick<JobPlan, 'verifiers'>,
  task: TaskPlan,
  original: JobPlan,
  before: TaskPlan,
): boolean {
  const earlier = verifiersOf(original, before)
  return (
    before.pin.data === task.pin.data &&
    verifiersOf(job, task).every((verifier) => earlier.some((each) => gradesAlike(verifier, each)))
  )
}

function placeOf(agent: string, task: string, attempt: number): string {
  return JSON.stringify([agent, task, attempt])
}

/** Each earlier Trial stands for the one with its Agent, Task and attempt, and so never for two. */
export function planReuse(original: StoredJob, plan: EvalPlan, terms: Terms): Reuse {
  const { job } = plan
  const tasks = [...plan.tasks.values()]
  const earlierAgents = mapByName(original.job.agents)
  const earlierTasks = mapByName(original.tasks)
  const earlierTrials = new Map(
    original.trials.map((each) => [placeOf(each.agent, each.task, each.attempt), each]),
  )
  const taskChanges = tasks.map((task) => {
    const before = earlierTasks.get(task.name)
    const isScored = before !== undefined && keepsScores(job, task, original.job, before)
    return {
      name: task.name,
      cause: findTaskCause(task, before, terms),
      isScored,
      hasTests: !!task.pin.tests,
    }
  })
  const carried: TrialState[] = []
  const serviceVersions = new Map<string, string>()

  function planAgent(agent: AgentPlan): AgentReuse {
    const { name } = agent
    const before = earlierAgents.get(name)
    const agentCause = findAgentCause(agent, before, terms)
    const version = agentCause === null && agent.service_version === undefined && before?.service_version
    if (version) serviceVersions.set(name, version)
    let firstCause = version
      ? `it asks the service for its version, and unless that is still ${version}, all are played`
      : null
    const counts = { carried: 0, rescored: 0, played: 0 }
    const causes = new Map<string, number>()
    for (const task of taskChanges) {
      for (let attempt = 1; attempt <= job.attempts; attempt += 1) {
        const trial = earlierTrials.get(placeOf(name, task.name, attempt))
        const cause = agentCause ?? firstCause ?? task.cause ?? findTrialCause(trial, task.hasTests)
        firstCause = null
        if (cause !== null) {
          counts.played += 1
          causes.set(cause, (causes.get(cause) ?? 0) + 1)
        } else if (trial) {
          carried.push(trial)
          const isScored = trial.outcome === 'agent_failure' || (task.isScored && trial.status !== 'failed')
          counts[isScored ? 'carried' : 'rescored'] += 1
        }
      }
    }
    return { name, ...counts, causes: Array.from(causes, ([cause, trials]) => ({ cause, trials })) }
  }

  const agents = job.agents.map(planAgent)
  const total = (count: keyof ReuseCounts): number => agents.reduce((sum, agent) => sum + agent[count], 0)
  const counts = { carried: total('carried'), rescored: total('rescored'), played: total('played') }
  return {
    original,
    tasks,
    carried,
    serviceVersions,
    summary: { job_id: original.job.id, ...counts, agents },
  }
}
