import { isPlainObject, parseJson } from '@/lib/values/json'

const FENCE_ALONE = /^\s*(```+\s*(json\w*)?\s*)?$/i
const NAMES_A_GRADE = /"(scores|abstain)"\s*:/

interface Span {
  start: number
  end: number
}

/** Where the object that opens at `start` closes, or else the end of the text. */
function endOfObject(text: string, start: number): number {
  let depth = 0
  let isInString = false
  for (let at = start; at < text.length; at += 1) {
    const character = text[at]
    if (isInString && character === '\\') at += 1
    else if (character === '"') isInString = !isInString
    else if (!isInString && character === '{') depth += 1
    else if (!isInString && character === '}' && --depth === 0) return at + 1
  }
  return text.length
}

/** The outermost stretches that open like a JSON object. */
function findObjects(text: string): Span[] {
  const spans: Span[] = []
  const opening = /\{\s*"/g
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    opening.lastIndex = endOfObject(text, match.index)
    spans.push({ start: match.index, end: opening.lastIndex })
  }
  return spans
}

/** The evidence is JSON, so a text in it is escaped once or twice over. */
function withoutLayout(text: string): string {
  return text.replace(/\\+u003c/g, '<').replace(/\\+[nrt]?|\s/g, '')
}

function parseObject(text: string): Record<string, unknown> | null {
  try {
    const value = parseJson(text)
    return isPlainObject(value) ? value : null
  } catch {
    return null
  }
}

/**
 * The one grade in a judge's reply, which may be in a code block, or have prose around it. Throws unless it is
 * surely the judge's own: one within a sentence, or one that `evidence` holds, may be the Agent's, and only quoted.
 */
export function findGrade(reply: string, evidence: string): Record<string, unknown> {
  const objects = findObjects(reply)
  const grades = objects.filter(({ start, end }) => NAMES_A_GRADE.test(reply.slice(start, end)))
  if (grades.length > 1) throw new Error(`the judge's reply holds ${grades.length} grades, and not one.`)
  const { start = 0, end = 0 } = grades[0] ?? objects[0] ?? {}
  const [before, json, after] = [reply.slice(0, start), reply.slice(start, end), reply.slice(end)]
  const grade = parseObject(json)
  const endsItsLine = /^[ \t`]*(\r?\n|$)/.test(after)
  if (!grade || !endsItsLine) throw new Error('the judge did not answer with a JSON object.')
  const isAlone = FENCE_ALONE.test(before) && FENCE_ALONE.test(after)
  if (!isAlone && withoutLayout(evidence).includes(withoutLayout(json)))
    throw new Error("the only grade in the judge's reply is one that it quotes from the evidence.")
  return grade
}
