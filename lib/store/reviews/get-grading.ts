import type { VerifierDefinition } from '@/lib/domain/job/plan'
import type { SlotState } from '@/lib/domain/reviews/slot'
import { toText } from '@/lib/values/json'
import { cutValue } from '@/lib/viewing/cut'
import type { Store } from '../store'
import { getTrial } from '../trials/get-trial'

/** What a reviewer is shown. It names no Agent or Job and holds no score, so that none sways the grade. */
export interface Grading {
  trial_id: string
  /** Each text is empty where the Task has none, and `input` also where the instructions quote it. */
  task: { name: string; instructions: string; input: string; expected: string }
  answer: string
  record_count: number
  verifier: VerifierDefinition
  /** The texts of which only the start is here. `getBlindField` gives the whole of each by its `name`. */
  cut_fields: { name: string; label: string; bytes: number }[]
}

export async function getGrading(store: Store, { trial_id, verifier }: SlotState): Promise<Grading> {
  const { task, executions } = await getTrial(store, trial_id)
  const { record_count = 0, result } = executions.at(-1) ?? {}
  const cut_fields: Grading['cut_fields'] = []

  function startOf(value: unknown, label: string, name: string): string {
    const text = toText(value, 2)
    const cut = cutValue(text)
    if (!cut) return text
    cut_fields.push({ name, label, bytes: Buffer.byteLength(text) })
    return toText(cut.start)
  }

  const instructions = task.instructions ?? ''
  const isInputQuoted = instructions.includes(toText(task.input))
  return {
    trial_id,
    task: {
      name: task.name,
      instructions: startOf(instructions, 'instructions', 'instructions'),
      input: isInputQuoted ? '' : startOf(task.input, 'input', 'input'),
      expected: startOf(task.expected, 'answer key', 'expected'),
    },
    answer: startOf(result?.output, 'final answer', 'answer'),
    record_count,
    verifier,
    cut_fields,
  }
}
