import type { HoldUp } from '@/lib/domain/job/queued-run'
import { wasPlayed } from '@/lib/domain/job/status'
import type { EndingCause } from '@/lib/domain/job/ending-cause'
import { type Finding, findingSchema, type NamedKinds, namedKindsSchema } from '@/lib/domain/scan/finding'
import { lastStageOf, type ScanStage, type ScanTerms, stagesOf } from '@/lib/domain/scan/scan'
import type { ScanOutput } from '@/lib/domain/scan/scan-source'
import type { Usage } from '@/lib/domain/spend/usage'
import { countWhere } from '@/lib/values/iterables'
import { groupBy } from './group'
import type { LabelCount } from './schemas/annotations'

const MAX_PROBLEMS = 3

/** Every scanned Trial is in exactly one. */
export interface ScanCounts {
  labelled: number
  /** The answer was no or, without a question, nothing had gone wrong. */
  no: number
  unsure: number
  /** The answer was yes, and none of its quotations was in the record. */
  unsupported: number
  /** Its failure is of none of the kinds. */
  no_kind: number
  /** It has no transcript, or the model gave no usable answer. */
  unread: number
  /** The scan has not come to it, or has only its account. */
  not_reached: number
}

/** What a scan's own Trials add up to. */
export interface ScanFindings {
  counts: ScanCounts
  stages: { name: ScanStage; done: number; total: number }[]
  kinds: NamedKinds | null
  /** The commonest reasons why a Trial was not read, each with one of the scanned Trials. */
  problems: { reason: string; count: number; trial_id: string }[]
  /** How many of its own Trials a resume would play. */
  lacking: number
  citations_thrown_out: number
  /** These two count scanned Trials. */
  read_in_parts: number
  with_files: number
}

/** Its question's label and its kinds go by the names that people have since given them. */
export interface ScanReport extends ScanTerms, ScanFindings {
  id: string
  simulated: boolean
  created_at: string
  state: 'running' | 'interrupted' | 'cancelled' | 'stopped' | 'completed'
  ending_reason: string | null
  ending_cause: EndingCause | null
  hold_up: HoldUp | null
  /** Those that this scan gave, as people and later scans have left them. `in_job` counts the label whoever gave it. */
  labels: (LabelCount & { in_job: number })[]
  /** It is no part of the scanned Job's spend. */
  usage: Usage
}

export function countFindings(terms: ScanTerms, outputs: readonly ScanOutput[]): ScanFindings {
  const byStage = groupBy(outputs, ({ agent }) => agent)
  const [read, last] = [byStage.get('read') ?? [], byStage.get(lastStageOf(terms)) ?? []]
  const findingsOf = (own: ScanOutput[]): Finding[] =>
    own.flatMap(({ output }) => findingSchema.safeParse(output).data ?? [])
  const readings = findingsOf(read)
  const findings = terms.ask ? readings : findingsOf(last)
  const counts = { labelled: 0, no: 0, unsure: 0, unsupported: 0, no_kind: 0 }
  for (const { answer, label } of findings)
    if (answer !== 'empty') counts[answer !== 'yes' ? answer : label === null ? 'no_kind' : 'labelled'] += 1

  // A scan that stops early never comes to assign a Trial that it has already failed to read.
  const unread = new Map<string, string>()
  const settled = new Set(findings.map(({ trial_id }) => trial_id))
  for (const { task, status, reason } of [...last, ...read])
    if (status === 'failed' && !settled.has(task)) unread.set(task, reason ?? '')
  for (const { answer, trial_id } of readings)
    if (answer === 'empty') unread.set(trial_id, 'It has no transcript and no answer.')
  const answered = Object.values(counts).reduce((sum, count) => sum + count)
  return {
    counts: { ...counts, unread: unread.size, not_reached: terms.trials - answered - unread.size },
    stages: stagesOf(terms).map((name) => {
      const own = byStage.get(name) ?? []
      return { name, done: countWhere(own, ({ status }) => wasPlayed(status)), total: own.length }
    }),
    kinds: namedKindsSchema.safeParse(byStage.get('name')?.[0]?.output).data ?? null,
    problems: [...groupBy([...unread], ([, reason]) => reason)]
      .map(([reason, own]) => ({ reason, count: own.length, trial_id: own[0]?.[0] ?? '' }))
      .sort((a, b) => b.count - a.count)
      .slice(0, MAX_PROBLEMS),
    lacking: countWhere(outputs, ({ status }) => status !== 'succeeded'),
    citations_thrown_out: readings.reduce((sum, { thrown_out }) => sum + thrown_out, 0),
    read_in_parts: countWhere(readings, ({ parts }) => parts > 1),
    with_files: countWhere(readings, ({ files }) => files > 0),
  }
}
