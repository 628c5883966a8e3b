import { type Annotation, annotationSchema, createAnnotation } from '../annotations/annotation'
import { applyChanges, withChange } from '../annotations/changes'
import type { Finding } from './finding'
import { type ScanTerms, SIMULATED_SCANNER } from './scan'

/** A finding, with the scan that made it and when. */
export interface ScanAnswer extends Pick<ScanTerms, 'model' | 'ask'> {
  scan_id: string
  finding: Finding
  at: string
}

/** The same execution always gives the same label, so recording it again undoes nothing that a person did. */
function labelOf({ scan_id, model, finding, at }: ScanAnswer): Annotation | undefined {
  const { trial_id, execution_id, label: text, explanation, citations } = finding
  if (text === null) return undefined
  const outside = citations.flatMap(({ sequence, quote }) =>
    sequence === null ? `Quoted from the final answer or its scoring: “${quote}”` : [],
  )
  const label = createAnnotation(
    {
      kind: 'label',
      trial_id,
      execution_id,
      text,
      author: { kind: 'model', name: model, ...(model === SIMULATED_SCANNER && { simulated: true }) },
      reason: [explanation, ...outside].join('\n'),
      citations: citations.flatMap(({ sequence, quote }) => (sequence === null ? [] : { sequence, quote })),
      scan_id,
    },
    at,
  )
  return annotationSchema.safeParse(label).data
}

/** The name, as the scan has it, of the label that an answer gives or takes off. */
export function labelAtStake({ ask, finding }: ScanAnswer): string | undefined {
  return finding.label ?? (finding.answer === 'no' ? ask?.label : undefined)
}

/**
 * What an answer changes among its Trial's annotations. A yes replaces an earlier scan's label of the same name, and a
 * no takes it off unless a person has checked it. The simulated scanner never overrules a real model. `namesInJob` has
 * what the Job now calls the scan's labels.
 */
export function annotateWithAnswer(
  answer: ScanAnswer,
  present: readonly Annotation[],
  namesInJob: ReadonlyMap<string, string> = new Map(),
): Annotation[] {
  const { scan_id, model } = answer
  const label = labelOf(answer)
  const name = labelAtStake(answer)
  if (name === undefined) return []
  const nameInJob = namesInJob.get(name) ?? name
  if (present.some(({ id }) => id === label?.id)) return []
  const others = present.filter((other) => {
    const { text, state } = applyChanges(other)
    // A label that was merged with this one answers another question.
    const isSame = text === nameInJob && (nameInJob === name || other.text === name)
    return other.scan_id && other.scan_id !== scan_id && isSame && state !== 'removed'
  })
  const at = Date.parse(answer.at)
  const isOverruled = others.some(
    ({ author, created_at }) =>
      Date.parse(created_at ?? '') > at || (model === SIMULATED_SCANNER && !author.simulated),
  )
  if (isOverruled) return []
  const removed = others
    .filter((other) => label || applyChanges(other).state === 'given')
    .flatMap((other) => withChange(other, { action: 'remove', by: model }, at) ?? [])
  if (!label) return removed
  return [...removed, withChange(label, { action: 'rename', name: nameInJob, by: model }, at) ?? label]
}

/** A person's check is of the Trial, so a scan's new label takes it over from a model's label of the same name. */
export function withEarlierCheck(label: Annotation, present: readonly Annotation[]): Annotation {
  if (!label.scan_id || label.changes.some(({ action }) => action !== 'rename')) return label
  const madeRoom = ({ by, at }: { by: string; at: string }): boolean =>
    by === label.author.name && Date.parse(at) === Date.parse(label.created_at ?? '')
  const check = present
    .filter((other) => applyChanges(other).text === applyChanges(label).text)
    .filter(({ execution_id = label.execution_id }) => execution_id === label.execution_id)
    // In a copy of the Job, the removal of the label that it replaces may have arrived first.
    .filter(({ changes }) => changes.every((change) => change.action !== 'remove' || madeRoom(change)))
    .flatMap(({ changes }) => changes.filter(({ action }) => action === 'confirm' || action === 'reject'))
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at))
    .at(-1)
  return check ? { ...label, changes: [...label.changes, check] } : label
}
