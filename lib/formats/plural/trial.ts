import type { AgentPlan, JobPlan, TrialPlan } from '@/lib/domain/job/plan'
import type { Step } from '@/lib/domain/recorder'
import { deriveId } from '@/lib/values/hash'
import type { SourceFolder } from '../files/source-folder'
import { executionSteps, type ImportedArtifact } from '../import/execution-steps'
import { orWarn, type Warn } from '../import/import-format'
import type { KeyMask } from '../import/key-mask'
import { checkArtifacts, keepFiles } from './artifacts'
import { readExecution } from './execution'
import { type History, reviewKey } from './history'
import type { PlannedTask } from './plan'
import { scoringOf } from './scoring'
import { readExecutions } from './trial-folder'

/** Plural does not record who gave a review. */
const REVIEWER = 'Unnamed reviewer in Plural'

export interface PlannedTrial {
  agent: AgentPlan
  task: PlannedTask
  trial: TrialPlan
}

export interface FoundTrial extends PlannedTrial {
  folder: SourceFolder
}

interface TrialContext {
  job: JobPlan
  history: History
  jobFinished: boolean
  /** The Job's own files, for the Trial that keeps them. */
  jobFiles: Iterable<ImportedArtifact>
  mask: KeyMask
  warn: Warn
}

export async function* trialSteps(found: FoundTrial, context: TrialContext): AsyncGenerator<Step> {
  const { folder, agent, task, trial } = found
  const { job, history, jobFinished, jobFiles, mask, warn } = context
  const executions = orWarn(warn, 'The Trial is left out.', () => readExecutions(folder, warn)) ?? []

  for (const [executionId, execution] of executions.entries()) {
    const isLast = executionId === executions.length - 1
    const { results, grades } = scoringOf(execution, task, warn)
    const read = mask.scrub(readExecution(execution, { results, isLast }, warn))
    const listed = await checkArtifacts(execution, warn)
    const present = orWarn(warn, 'Only its listed files are kept.', () => execution.folder.allFiles()) ?? []

    function* artifacts(): Generator<ImportedArtifact> {
      yield* keepFiles(execution.folder, new Set([...present, ...listed]), context)
      if (isLast) yield* jobFiles
    }

    const { status } = read.result ?? {}
    const isRetryDue =
      !jobFinished && status === 'failed' && history.retried.get(folder.name) === execution.number
    yield* executionSteps(
      { job, agent, task: task.plan, trial, executionId },
      { ...read, artifacts: artifacts(), retrying: !isLast || isRetryDue },
    )

    for (const { given_name, ...grade } of status === 'awaiting_review' ? mask.scrub(grades) : []) {
      const id = deriveId('rev', { trial: trial.id, plural: given_name })
      const reviewedAt = history.reviewedAt.get(reviewKey(folder.name, given_name))
      const created_at = reviewedAt ?? read.completed_at ?? new Date().toISOString()
      const review = { id, trial_id: trial.id, reviewer: REVIEWER, ...grade, created_at }
      yield { type: 'add_review', review, if_awaited: true }
    }
  }
}
