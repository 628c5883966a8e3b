import { toText } from '@/lib/domain/json'
import type { VerifierDefinition } from '@/lib/domain/plan'
import type { Store } from '../store'
import { getTrial, type TrialDetail } from '../trials/get-trial'

/** What a reviewer is shown. It names no Agent and holds no score, so that neither sways the grade. */
export interface Grading {
  trial_id: string
  job: { id: string; name: string }
  /** Each text is empty where the Task has none. */
  task: { name: string; instructions: string; input: string; expected: string }
  answer: string
  execution_id: number
  record_count: number
  verifier: VerifierDefinition
}

interface GradingRequest {
  trialId: string
  /** Null takes the first that the Trial waits on. */
  verifierName: string | null
  reviewer: string | null
}

function verifiersOpenTo(
  { trial, job, executions, reviews }: TrialDetail,
  reviewer: string | null,
): VerifierDefinition[] {
  if (trial.status !== 'awaiting_review') return []
  const results = executions.at(-1)?.result?.verifier_results ?? []
  return job.plan.verifiers.filter(
    ({ name }) =>
      results.some((result) => result.verifier_name === name && result.status === 'awaiting_review') &&
      !reviews.some((review) => review.verifier_name === name && review.reviewer === reviewer),
  )
}

/** Null when the Trial has nothing of the kind for this reviewer to grade. */
export async function getGrading(
  store: Store,
  { trialId, verifierName, reviewer }: GradingRequest,
): Promise<Grading | null> {
  const detail = await getTrial(store, trialId)
  const { trial, job, task } = detail
  const execution = detail.executions.at(-1)
  const verifier = verifiersOpenTo(detail, reviewer).find(({ name }) => name === (verifierName ?? name))
  if (!execution || !verifier) return null
  return {
    trial_id: trial.id,
    job: { id: job.id, name: job.name },
    task: {
      name: task.name,
      instructions: task.instructions ?? '',
      input: toText(task.input, 2),
      expected: toText(task.expected, 2),
    },
    answer: toText(execution.result?.output, 2),
    execution_id: execution.execution_id,
    record_count: execution.record_count,
    verifier,
  }
}
