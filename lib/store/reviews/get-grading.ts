import { toText } from '@/lib/domain/json'
import type { VerifierDefinition } from '@/lib/domain/plan'
import type { SlotState } from '@/lib/domain/reviews/slot'
import { type Cut, cutValue } from '@/lib/domain/viewing/cut'
import type { Store } from '../store'
import { getTrial } from '../trials/get-trial'

/** What a reviewer is shown. It names no Agent or Job and holds no score, so that none sways the grade. */
export type Grading = Cut<{
  trial_id: string
  /** Each text is empty where the Task has none. */
  task: { name: string; instructions: string; input: string; expected: string }
  answer: string
  execution_id: number
  record_count: number
  verifier: VerifierDefinition
}>

export async function getGrading(store: Store, { trial_id, verifier }: SlotState): Promise<Grading> {
  const { task, executions } = await getTrial(store, trial_id)
  const { execution_id = 0, record_count = 0, result } = executions.at(-1) ?? {}
  const cut_fields: Grading['cut_fields'] = []

  function startOf(value: unknown, label: string, name: string): string {
    const text = toText(value, 2)
    const cut = cutValue(text)
    if (!cut) return text
    const url = `/api/ui/reviews/${trial_id}/field?name=${name}`
    cut_fields?.push({ label, url, bytes: Buffer.byteLength(text) })
    return toText(cut.start)
  }

  return {
    trial_id,
    task: {
      name: task.name,
      instructions: startOf(task.instructions ?? '', 'instructions', 'instructions'),
      input: startOf(task.input, 'input', 'input'),
      expected: startOf(task.expected, 'answer key', 'expected'),
    },
    answer: startOf(result?.output, 'final answer', 'answer'),
    execution_id,
    record_count,
    verifier,
    cut_fields,
  }
}
