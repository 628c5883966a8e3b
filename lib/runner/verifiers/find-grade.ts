import { isPlainObject, parseJson } from '@/lib/values/json'

const FENCE_ALONE = /^\s*(```+\s*(json\w*)?\s*)?$/i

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
export function withoutLayout(text: string): string {
  return text
    .replace(/\\+u([0-9a-f]{4})/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .replace(/\\+[nrt]?|\s/g, '')
}

function parseObject(text: string): Record<string, unknown> | null {
  try {
    const value = parseJson(text)
    return isPlainObject(value) ? value : null
  } catch {
    return null
  }
}

interface Sought {
  /** An object with any of these is one. */
  fields: string[]
  /** For errors, as in "the judge" and its "grade". */
  speaker: string
  noun: string
}

/**
 * The one grade or answer in a model's reply, which may be in a code block, or have prose around it. Throws unless it is
 * surely the model's own: one within a sentence, or one that `evidence` holds, may be the Agent's, and only quoted.
 */
export function findOwnObject(
  reply: string,
  evidence: string,
  { fields, speaker, noun }: Sought,
): Record<string, unknown> {
  const hasField = new RegExp(`"(${fields.join('|')})"\\s*:`)
  const objects = findObjects(reply)
  const found = objects.filter(({ start, end }) => hasField.test(reply.slice(start, end)))
  if (found.length > 1) throw new Error(`${speaker}'s reply holds ${found.length} ${noun}s, and not one.`)
  const { start = 0, end = 0 } = found[0] ?? objects[0] ?? {}
  const [before, json, after] = [reply.slice(0, start), reply.slice(start, end), reply.slice(end)]
  const object = parseObject(json)
  const endsItsLine = /^[ \t`]*(\r?\n|$)/.test(after)
  if (!object || !endsItsLine) throw new Error(`${speaker} did not answer with a JSON object.`)
  const isAlone = FENCE_ALONE.test(before) && FENCE_ALONE.test(after)
  if (!isAlone && withoutLayout(evidence).includes(withoutLayout(json)))
    throw new Error(`the only ${noun} in ${speaker}'s reply is one that it quotes from the evidence.`)
  return object
}

export function findGrade(reply: string, evidence: string): Record<string, unknown> {
  return findOwnObject(reply, evidence, {
    fields: ['scores', 'abstain'],
    speaker: 'the judge',
    noun: 'grade',
  })
}
