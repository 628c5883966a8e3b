import type { TrialFilter } from '@/lib/domain/trial/filter'
import { asStoredText } from '@/lib/values/scalars'

/** Of Tasks, tags and the like, only the commonest are offered. */
export const MAX_CHOICES = 200

export interface Choice<Value extends string = string> {
  value: Value
  count: number
}

const FACETS = ['verdict', 'outcome', 'stop', 'error', 'agent', 'tag', 'failing'] as const
const FLAGS = ['retried', 'awaiting'] as const

export type Facet = (typeof FACETS)[number]
type Flag = (typeof FLAGS)[number]
export type ChoicesOf<Key extends Facet> = Choice<NonNullable<TrialFilter[Key]>>[]

/** The parts of a filter that kinds can answer. */
type KindFilter = Pick<TrialFilter, Facet | Flag>

/** How many Trials are alike in every facet and flag. A Job has few kinds, however many Trials. */
export interface TrialKind extends Record<Facet, string | string[] | null>, Record<Flag, boolean> {
  count: number
}

function valuesOf(kind: TrialKind, facet: Facet): Set<string> {
  const values = kind[facet] ?? []
  return new Set(typeof values === 'string' ? [values] : values)
}

function filterKinds(kinds: readonly TrialKind[], filter: KindFilter): TrialKind[] {
  return kinds.filter(
    (kind) =>
      FLAGS.every((flag) => !filter[flag] || kind[flag]) &&
      FACETS.every((facet) => !filter[facet] || valuesOf(kind, facet).has(asStoredText(filter[facet]))),
  )
}

export function countTrials(kinds: readonly TrialKind[], filter: KindFilter): number {
  return filterKinds(kinds, filter).reduce((total, { count }) => total + count, 0)
}

export function commonestFirst<Value extends string>(choices: Choice<Value>[]): Choice<Value>[] {
  return choices.sort((a, b) => b.count - a.count || (a.value < b.value ? -1 : 1))
}

/** How many Trials each value of the facet would leave, with the rest of the filter as it is. */
export function countFacet<Key extends Facet>(
  kinds: readonly TrialKind[],
  facet: Key,
  filter: KindFilter = {},
): ChoicesOf<Key> {
  const counts = new Map<string, number>()
  for (const kind of filterKinds(kinds, { ...filter, [facet]: null }))
    for (const value of valuesOf(kind, facet)) counts.set(value, (counts.get(value) ?? 0) + kind.count)
  const choices = [...counts].map(([value, count]) => ({ value, count }))
  return commonestFirst(choices).slice(0, MAX_CHOICES) as ChoicesOf<Key>
}
