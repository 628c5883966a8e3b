import { TrialbookError } from '@/lib/domain/errors'
import type { JobPlan, TaskPlan } from '@/lib/domain/job/plan'
import type { FinishExecutionStep } from '@/lib/domain/recorder'
import type { ExecutionPins } from './publishing'

export function pinsOf(job: Pick<JobPlan, 'verifiers'>, task: TaskPlan): ExecutionPins {
  const hashOf = (name: string): string | null =>
    job.verifiers.find((verifier) => verifier.name === name)?.content_hash ?? null
  return {
    task: task.pin.content_hash,
    environment: task.pin.environment,
    verifiers: task.verifiers.map((name) => ({ name, content_hash: hashOf(name) })),
  }
}

/** A hash that both sides lack matches. */
export function checkHash(subject: string, given: string | null, pinned: string | null): void {
  if (given === pinned) return
  throw new TrialbookError(
    'conflict',
    `${subject} has ${given ?? 'no hash'} in what was sent, but the hosted Job pins ${pinned ?? 'none'}.`,
  )
}

/** The Task's hash covers the others, so it comes last, and the message names the part that differs. */
export function checkPins(job: JobPlan, task: TaskPlan, given: ExecutionPins): void {
  const pinned = pinsOf(job, task)
  checkHash(`The Environment of the Task "${task.name}"`, given.environment, pinned.environment)
  for (const { name, content_hash } of given.verifiers) {
    const verifier = pinned.verifiers.find((each) => each.name === name)
    checkHash(`The Verifier "${name}"`, content_hash, verifier?.content_hash ?? null)
  }
  if (given.task) checkHash(`The Task "${task.name}"`, given.task, task.pin.content_hash)
}

/** Nobody could grade a Trial that waits under a Verifier whose rubric the Job lacks. */
export function checkAwaitedVerifiers(
  job: JobPlan,
  { verifier_results }: FinishExecutionStep['result'],
): void {
  for (const { verifier_name, status } of verifier_results) {
    if (status !== 'awaiting_review') continue
    if (job.verifiers.some(({ name, kind }) => name === verifier_name && kind === 'human')) continue
    throw new TrialbookError(
      'invalid_input',
      `The Trial awaits review under "${verifier_name}", which is no human Verifier of its Job.`,
    )
  }
}

/** An import's plan may lack the hash of a Verifier that one of its results has. */
export function checkFinishPins(
  job: JobPlan,
  task: TaskPlan,
  { result, receipt }: FinishExecutionStep,
): void {
  checkAwaitedVerifiers(job, result)
  const pinned = pinsOf(job, task).verifiers
  const isImport = job.origin.kind === 'import'
  const scored = result.verifier_results
    .map(({ verifier_name: name, verifier_digest: content_hash }) => ({ name, content_hash }))
    .filter(({ name }) => !isImport || pinned.some((each) => each.name === name && each.content_hash))
  const listed = receipt.verifier_digests.map((content_hash, index) => ({
    name: task.verifiers[index] ?? `number ${index + 1}`,
    content_hash,
  }))
  const verifiers = isImport ? scored : [...scored, ...listed]
  checkPins(job, task, { environment: receipt.task_pin.environment, verifiers })
}
