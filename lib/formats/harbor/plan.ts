import { pinTask } from '@/lib/domain/job/pins'
import type { TaskPlan, TrialPlan } from '@/lib/domain/job/plan'
import { groupBy } from '@/lib/results/group'
import { deriveId, digestOfValue, hexOfDigest } from '@/lib/values/hash'
import { ignoreWarning, orWarn } from '../import/import-format'
import { instructionsOf } from '../import/instructions'
import { type HarborEpisode, readEpisode } from './episode'
import { MAIN_REWARD, readTrialResult, type TrialSurvey } from './survey'

export interface PlannedTrial {
  survey: TrialSurvey
  task: TaskPlan
  trial: TrialPlan
}

export function peekAtEpisode({ folder }: TrialSurvey): HarborEpisode['records'] {
  return (
    orWarn(ignoreWarning, '', () => readEpisode(folder, readTrialResult(folder), ignoreWarning).records) ?? []
  )
}

function findInstructions(surveys: readonly TrialSurvey[]): string | null {
  for (const survey of surveys) {
    const instructions = instructionsOf(peekAtEpisode(survey))
    if (instructions !== null) return instructions
  }
  return null
}

function planTask(first: TrialSurvey, surveys: readonly TrialSurvey[], takenNames: Set<string>): TaskPlan {
  const { name, checksum } = first.task
  const instructions = findInstructions(surveys)
  // Harbor's checksum covers the whole Task folder: instructions, Environment and tests.
  const data = digestOfValue(checksum ? { harbor: checksum } : { harbor: first.settings.task, instructions })
  const verifiers = [...new Set(surveys.flatMap((survey) => survey.verifiers))]
  const uniqueName = takenNames.has(name) ? `${name}@${hexOfDigest(data).slice(0, 8)}` : name
  takenNames.add(uniqueName)
  return {
    name: uniqueName,
    tags: [],
    instructions,
    metadata: { dataset: first.task.dataset, task_checksum: checksum },
    verifiers: verifiers.length > 0 ? verifiers : [MAIN_REWARD],
    pin: pinTask({ data, environment: null, verifiers: null }),
  }
}

/** Trials that do not say when they started come last. */
export function byStart(a: TrialSurvey, b: TrialSurvey): number {
  const keyOf = ({ startedAt, name }: TrialSurvey): string => `${startedAt ?? 'later'} ${name}`
  return keyOf(a) < keyOf(b) ? -1 : 1
}

/** Harbor stores no attempt number, so an Agent's Trials of a Task are numbered as they started. */
export function planTrials(jobId: string, surveys: readonly TrialSurvey[]): PlannedTrial[] {
  const takenNames = new Set<string>()
  const byTask = groupBy(surveys.toSorted(byStart), ({ task }) => JSON.stringify([task.name, task.checksum]))
  const planned = [...byTask.values()].flatMap((ofTask) => {
    const attempts = new Map<string, number>()
    let task: TaskPlan | undefined
    return ofTask.map((survey) => {
      task ??= planTask(survey, ofTask, takenNames)
      const agent = survey.agent.name
      const attempt = (attempts.get(agent) ?? 0) + 1
      attempts.set(agent, attempt)
      const trial = { id: deriveId('trl', { jobId, name: survey.name }), agent, task: task.name, attempt }
      return { survey, task, trial }
    })
  })
  const compare = new Intl.Collator('en', { numeric: true }).compare
  return planned.sort((a, b) => compare(a.trial.agent, b.trial.agent) || compare(a.trial.task, b.trial.task))
}
