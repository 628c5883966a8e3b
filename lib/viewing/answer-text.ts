import { oneLine } from '@/lib/values/format'
import { toText } from '@/lib/values/json'
import { gistOfAnswer } from './gist'

const WHOLE_LENGTH = 400
const START_LENGTH = 240

/** An answer or an answer key, as much of it as a table's cell takes. */
export interface AnswerText {
  /** A short text exactly, since one character may be why it failed. Of a long one, the gist. */
  start: string
  /** A short last line, which would be out of sight. */
  end?: string
  form: 'text' | 'json' | 'gist'
}

/** Null for nothing, and for blank text. */
export function answerText(value: unknown): AnswerText | null {
  const text = toText(value).trim()
  if (text === '') return null
  const gist = gistOfAnswer(value)
  const end = gist?.end ?? undefined
  if (text.length > WHOLE_LENGTH)
    return { start: oneLine(gist?.start ?? text, START_LENGTH), end, form: 'gist' }
  return { start: text, end, form: typeof value === 'object' ? 'json' : 'text' }
}
