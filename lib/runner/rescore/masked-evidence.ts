import type { Evidence } from '@/lib/contracts/verifier'
import type { VerifierDefinition } from '@/lib/domain/job/plan'
import { unscoredResult, type VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { holdsMask } from '@/lib/domain/secrets'
import type { ReadyVerifier } from '../verifiers/verify'

const CAUSE = 'It read text in which a secret is masked, so only a fresh run can score it.'

/** Null unless the value holds a mask. Otherwise a copy that tells `onRead` when code comes to the mask. */
function watchMasks(value: unknown, onRead: () => void): (() => unknown) | null {
  if (typeof value === 'string') return holdsMask(value) ? () => (onRead(), value) : null
  if (typeof value !== 'object' || value === null) return null
  const watched = Object.entries(value).flatMap(([name, part]) => {
    const get = watchMasks(part, onRead)
    return get ? [[name, { get, enumerable: true }] as const] : []
  })
  const hasMaskedName = Object.keys(value).some(holdsMask)
  if (watched.length === 0 && !hasMaskedName) return null
  const copy = Array.isArray(value) ? [...(value as unknown[])] : { ...value }
  Object.freeze(Object.defineProperties(copy, Object.fromEntries(watched)))
  return () => {
    if (hasMaskedName) onRead()
    return copy
  }
}

/** In a run, code gets each secret as it was. What it makes of a mask in its place says nothing of the Agent. */
export function abstainingAtMasks(run: ReadyVerifier, definition: VerifierDefinition): ReadyVerifier {
  return async (evidence, context) => {
    let hasRead = false
    const watched = watchMasks(evidence, () => (hasRead = true))
    const finding = await run((watched?.() as Evidence | undefined) ?? evidence, context)
    if (!hasRead) return finding
    const { started_at, completed_at } = finding.result
    const result = { ...unscoredResult(definition, 'abstained'), started_at, completed_at }
    return { result: { ...result, feedback: CAUSE, read_mask: true } }
  }
}

export function isCode({ kind }: Pick<VerifierDefinition, 'kind'>): boolean {
  return kind !== 'agent' && kind !== 'human'
}

/** A Trial that leaked would otherwise leave the mean, and raise it. A check that was renamed has no namesake. */
export function keepEarlierFailure(
  result: VerifierResult,
  earlier: readonly VerifierResult[],
): VerifierResult {
  if (!result.read_mask) return result
  const namesake = earlier.find(({ verifier_name }) => verifier_name === result.verifier_name)
  const failure = (namesake ? [namesake] : earlier.filter(isCode)).find(
    ({ passed, score }) => passed === false || score === 0,
  )
  if (!failure) return result
  const feedback = `${CAUSE} The Trial keeps its failure under "${failure.verifier_name}".`
  return { ...result, status: 'succeeded', score: failure.score, passed: failure.passed, feedback }
}
