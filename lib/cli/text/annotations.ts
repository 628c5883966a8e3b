import type {
  EditedJob,
  EditedTrial,
  JobLabels,
  LabelReport,
  TrialAnnotations,
} from '@/lib/results/schemas/annotations'
import { countOf, formatCount } from '@/lib/values/format'
import { describeAuthor, describeMissingResults, describeModelShare } from '@/lib/results/label-words'
import { formatTable } from '../output'

function indented(text: string): string {
  return text.replace(/^/gm, '  ')
}

function onRecord(sequence: number | null): string {
  return sequence === null ? '' : `, on record #${sequence}`
}

function formatLabel(label: LabelReport, check: 'confirmed' | 'rejected'): string {
  const { name, sequence, checked_by, reason, citations = [] } = label
  const checked = checked_by ? `, ${check} by ${checked_by}` : ''
  const evidence = [reason ?? [], citations.map((each) => `#${each.sequence} ${each.quote ?? ''}`)].flat()
  return [
    `Label "${name}" ${describeAuthor(label)}${onRecord(sequence)}${checked}`,
    ...evidence.map(indented),
  ].join('\n')
}

/** Empty where there are none. */
export function formatAnnotations({ labels, rejected_labels, notes }: TrialAnnotations): string {
  return [
    ...labels.map((label) => formatLabel(label, 'confirmed')),
    ...rejected_labels.map((label) => formatLabel(label, 'rejected')),
    ...notes.map(
      ({ id, by, sequence, text }) => `Note ${id} by ${by}${onRecord(sequence)}\n${indented(text)}`,
    ),
  ].join('\n')
}

export function formatEditedTrial(trial: EditedTrial): string {
  const heading = trial.changed ? `Changed ${trial.id}.` : `Nothing changed on ${trial.id}.`
  return `${heading}\n${formatAnnotations(trial) || 'It has no labels or notes.'}`
}

function formatCounts({ id, labels }: JobLabels): string {
  if (labels.length === 0) return `No Trial of ${id} has a label.`
  const rows = labels.map((label) => [
    label.name,
    formatCount(label.count),
    label.agents.map(({ agent, count }) => `${agent} ${formatCount(count)}`).join(', '),
    describeModelShare(label) ?? '',
  ])
  return formatTable(['Label', 'Trials', 'By Agent', ''], rows)
}

export function formatJobLabels(job: JobLabels): string {
  return [formatCounts(job), ...job.missing_results.map(describeMissingResults)].join('\n')
}

export function formatEditedJob(job: EditedJob): string {
  const counts = job.labels.length > 0 ? `\n\n${formatJobLabels(job)}` : ''
  return `Changed ${formatCount(job.changed)} of ${countOf(job.matched, 'matching Trial')}.${counts}`
}
