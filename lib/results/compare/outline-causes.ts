import { countOf, formatCount, oneLine } from '@/lib/values/format'
import { formatShare } from '../causes/words'
import type { ComparedCauses } from '../schemas/comparison'
import { type Block, paragraph, tabulate } from './blocks'
import type { Comparison } from './comparison'
import { baselineKey, candidateKey } from './pair'
import { labelPair } from './sentence'

const MAX_CHANGES = 5
const MAX_TASKS = 5
const MAX_LABEL_LENGTH = 80

export function warnOfSuspects({ jobs, causes }: Comparison): string[] {
  return (causes?.tests_not_run ?? []).map(({ job_id, trials }) => {
    const job = jobs.find(({ id }) => id === job_id)?.label
    return `In ${countOf(trials, 'Trial')} of ${job}, the tests seem not to have run. The scores count them as failures.`
  })
}

function outlineChanges(comparison: Comparison, changes: ComparedCauses['changes']): Block[] {
  const rows = changes.slice(0, MAX_CHANGES)
  if (rows.length === 0) return []
  const pairs = comparison.benchmarks.flatMap((benchmark) => benchmark.pairs)
  const labelCandidate = (row: (typeof rows)[number]): string => {
    const own = pairs.find(
      (pair) => candidateKey(pair) === candidateKey(row) && baselineKey(pair) === baselineKey(row),
    )
    return labelPair(comparison, own!).candidate
  }
  const table = tabulate(rows, [
    [
      'Cause of failure',
      ({ label, suspect }) => oneLine(label, MAX_LABEL_LENGTH) + (suspect ? ' (suspect)' : ''),
    ],
    [pairs.length > 1 && 'Candidate', labelCandidate],
    ['Change', ({ change }) => (change > 0 ? 'grew' : 'shrank')],
    ["Baseline's Trials", ({ before }) => formatShare(before)],
    ["Candidate's Trials", ({ after }) => formatShare(after)],
  ])
  const rest = changes.length - rows.length
  return rest > 0
    ? [table, paragraph(`And ${countOf(rest, 'smaller change')}. The JSON has them all.`)]
    : [table]
}

function outlineFailedAlike(tasks: readonly string[]): Block[] {
  if (tasks.length === 0) return []
  const names = tasks.slice(0, MAX_TASKS).map((task) => oneLine(task, MAX_LABEL_LENGTH))
  const rest = tasks.length > MAX_TASKS ? ` and ${formatCount(tasks.length - MAX_TASKS)} more` : ''
  return [
    paragraph(
      `Every Agent fails in the same way on ${countOf(tasks.length, 'Task')}: ${names.join(', ')}${rest}.`,
    ),
  ]
}

export function outlineCauses(comparison: Comparison): Block[] {
  const { causes } = comparison
  if (!causes) return []
  return [
    ...warnOfSuspects(comparison).map((text): Block => ({ kind: 'warning', text })),
    ...outlineChanges(comparison, causes.changes),
    ...outlineFailedAlike(causes.failed_alike),
  ]
}
