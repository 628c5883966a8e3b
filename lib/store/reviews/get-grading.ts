import type { VerifierDefinition } from '@/lib/domain/job/plan'
import type { SlotState } from '@/lib/domain/reviews/slot'
import { findStoredMedia, questionOf } from '@/lib/domain/trial/content-parts'
import { toText } from '@/lib/values/json'
import { cutValue } from '@/lib/viewing/cut'
import type { Store } from '../store'
import { getTrial } from '../trials/get-trial'

/** What a reviewer is shown. It names no Agent or Job and holds no score, so that none sways the grade. */
export interface Grading {
  trial_id: string
  /**
   * Each text is empty where the Task has none, and `input` also where the instructions quote it.
   * Messages, and whatever holds images or files, are given as they are and not as text.
   */
  task: { name: string; instructions: string; input: unknown; expected: unknown }
  answer: string
  record_count: number
  verifier: VerifierDefinition
  /** The texts of which only the start is here. `getBlindField` gives the whole of each by its `name`. */
  cut_fields: { name: string; label: string; bytes: number }[]
}

function asShown(value: unknown): unknown {
  return questionOf(value) !== null || findStoredMedia(value).length > 0 ? value : toText(value, 2)
}

/** A Task's instructions end with its question, which such an input shows in its place. */
function withoutQuestion(instructions: string, input: unknown): string {
  const question = questionOf(input) ?? toText(input)
  const isQuoted = question !== '' && `\n\n${instructions}`.endsWith(`\n\n${question}`)
  return isQuoted ? instructions.slice(0, -question.length).trimEnd() : instructions
}

export async function getGrading(store: Store, { trial_id, verifier }: SlotState): Promise<Grading> {
  const { task, executions } = await getTrial(store, trial_id)
  const { record_count = 0, result } = executions.at(-1) ?? {}
  const cut_fields: Grading['cut_fields'] = []

  function startOf<Value>(value: Value, label: string, name: string): Value {
    const cut = cutValue(value)
    if (!cut) return value
    cut_fields.push({ name, label, bytes: Buffer.byteLength(toText(value, 2)) })
    return cut.start as Value
  }

  const input = asShown(task.input)
  const asked = task.instructions ?? ''
  const isInputQuoted = typeof input === 'string' && asked.includes(toText(task.input))
  const instructions = typeof input === 'string' ? asked : withoutQuestion(asked, input)
  return {
    trial_id,
    task: {
      name: task.name,
      instructions: startOf(instructions, 'instructions', 'instructions'),
      input: isInputQuoted ? '' : startOf(input, 'input', 'input'),
      expected: startOf(asShown(task.expected), 'answer key', 'expected'),
    },
    answer: startOf(toText(result?.output, 2), 'final answer', 'answer'),
    record_count,
    verifier,
    cut_fields,
  }
}
