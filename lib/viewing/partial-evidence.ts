import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { countOf, formatCount } from '@/lib/values/format'

/** Null unless a judge saw only part of the evidence. */
export function describePartialEvidence({ left_out }: Pick<VerifierResult, 'left_out'>): string | null {
  if (!left_out) return null
  const { characters, files } = left_out
  const missed = [
    characters > 0 && countOf(characters, 'character'),
    files > 0 && `${formatCount(files)} ${files === 1 ? 'image or file' : 'images or files'}`,
  ]
  return `The judge saw only part of the evidence. Left out: ${missed.filter(Boolean).join(' and ')}.`
}

export function describePartlyJudged(trials: number | undefined): string | null {
  return trials ? `In ${countOf(trials, 'Trial')}, a judge saw only part of the evidence.` : null
}
