import type { JobPlan, VerifierDefinition } from '@/lib/domain/job/plan'
import type { StoredExecution } from '@/lib/domain/job/stored-job'
import type { ExecutionKey } from '@/lib/domain/recorder'
import { resultOfReviews, type Review, reviewsRequired } from '@/lib/domain/reviews/review'
import { scoredResult, unscoredResult, type VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { ATIF_ARTIFACT } from '@/lib/domain/trial/artifact'
import type { ExecutionResult } from '@/lib/domain/trial/execution'
import { digestOfValue } from '@/lib/values/hash'
import type { Played, PlayStep } from '../player'
import { brokenResult } from '../verifiers/broken'
import { judgeLogPath } from '../verifiers/verify'

export interface CarryRules {
  original: JobPlan
  /** The Verifiers that can run. */
  taken: ReadonlySet<string>
  /** Those that were asked for by name, and so run even if they are unchanged. */
  forced: readonly string[]
}

/** What a Trial keeps under one Verifier. Null means that the Verifier runs. */
type Carried = { result: VerifierResult | null; reviews: Review[] } | null

/** What a reviewer is shown. A Verifier's weight and minimum are no part of it. */
function rubricOf(verifier: VerifierDefinition): string {
  const { kind, instructions, criteria } = verifier
  return digestOfValue({ kind, instructions, criteria, reviews: reviewsRequired(verifier) })
}

/** Whether the earlier Verifier's scores stand for this one's. A judge is told neither its weight nor its minimum. */
export function gradesAlike(verifier: VerifierDefinition, before: VerifierDefinition): boolean {
  if (verifier.content_hash === before.content_hash) return true
  const { name, grading_hash } = verifier
  return name === before.name && grading_hash !== undefined && grading_hash === before.grading_hash
}

/** The same grade, under the Verifier's new weight and minimum. */
function reweighed(result: VerifierResult, verifier: VerifierDefinition): VerifierResult {
  const { content_hash: verifier_digest, weight, minimum } = verifier
  const passed = result.score === null ? null : scoredResult(verifier, result.score).passed
  return { ...result, verifier_digest, weight, minimum, passed }
}

/** Null where the original was scored without this Verifier. Otherwise the new ones must not score the Trial alone. */
function inPlaceOfMissing(verifier: VerifierDefinition, original: ExecutionResult): VerifierResult | null {
  const cause = 'gave no result in the original Job, and was not run now.'
  if (original.status === 'failed' || original.status === 'cancelled')
    return brokenResult(verifier, `it ${cause}`)
  if (original.verifier_results.length > 0) return null
  return { ...unscoredResult(verifier, 'abstained'), feedback: `It ${cause}` }
}

export function carry(verifier: VerifierDefinition, stored: StoredExecution, rules: CarryRules): Carried {
  const { name, kind, content_hash } = verifier
  const before = rules.original.verifiers.find((each) => each.name === name)
  const reviews = stored.reviews.filter(({ verifier_name }) => verifier_name === name)
  if (reviews.length > 0 && before && rubricOf(before) === rubricOf(verifier))
    return { result: { ...resultOfReviews(verifier, reviews), carried_over: true }, reviews }

  const earlier = stored.result.verifier_results.find(({ verifier_name }) => verifier_name === name)
  const kept = earlier && { result: { ...earlier, carried_over: true as const }, reviews: [] }
  if (!rules.taken.has(name)) {
    return kept ?? { result: inPlaceOfMissing(verifier, stored.result), reviews: [] }
  }
  // Tests that broke cannot be tried again either.
  const isSettled =
    verifier.in_container || earlier?.status === 'succeeded' || earlier?.status === 'abstained'
  const isForced = kind !== 'human' && rules.forced.includes(name)
  if (!kept || !isSettled || isForced) return null
  if (earlier.verifier_digest === content_hash) return kept
  const isAlike = earlier.verifier_digest === before?.content_hash && gradesAlike(verifier, before)
  return isAlike ? { ...kept, result: reweighed(kept.result, verifier) } : null
}

/** The episode and the files, but for the log of a judge whose grade is not kept. */
export function* contentSteps(
  key: ExecutionKey,
  { records, artifacts, result }: StoredExecution,
  { original, kept }: { original: JobPlan; kept: readonly VerifierResult[] },
): Generator<PlayStep> {
  const outdated = result.verifier_results
    .filter((each) => !kept.some(({ verifier_name }) => verifier_name === each.verifier_name))
    .map(({ verifier_name }) => judgeLogPath(verifier_name))
  // A run's trajectory names its Trial, so the new folder writes its own.
  if (original.origin.kind === 'run') outdated.push(ATIF_ARTIFACT)
  if (records.length > 0) yield { type: 'append_records', ...key, records }
  for (const artifact of artifacts) if (!outdated.includes(artifact.path)) yield { ...artifact, ...key }
}

/** The receipt keeps the times of the Agent's run, which are what its latency is worked out from. */
export function measuredOf({ receipt }: StoredExecution): Played['measured'] {
  const { model, started_at, completed_at, duration_ms, phases, trace_id, service_version } = receipt
  const { agent_duration_ms, recording_ms, session_id } = receipt
  return {
    model,
    started_at,
    completed_at,
    phases,
    trace_id,
    ...(service_version !== undefined && { service_version }),
    ...(duration_ms !== undefined && { duration_ms }),
    ...(agent_duration_ms !== undefined && { agent_duration_ms }),
    ...(recording_ms !== undefined && { recording_ms }),
    ...(session_id !== undefined && { session_id }),
  }
}
