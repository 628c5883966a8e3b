import { createLoader, createSerializer, parseAsInteger, parseAsString } from 'nuqs/server'
import type { TrialPair } from '@/lib/results/compare/differences'

export const sideBySideParams = {
  left: parseAsString.withDefault(''),
  right: parseAsString.withDefault(''),
  turn: parseAsInteger,
  /** The query of the comparison that led here. */
  from: parseAsString,
}
export const loadSideBySideParams = createLoader(sideBySideParams)
const withParams = createSerializer(sideBySideParams)

export function sideBySideHref(trials: TrialPair, from: string | null): string {
  return withParams('/compare/trials', { ...trials, from })
}
