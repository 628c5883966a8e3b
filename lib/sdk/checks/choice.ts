import { z } from 'zod'
import { quote } from '@/lib/runner/verifiers/mismatch'
import { toText } from '@/lib/values/json'
import { checkAnswer, describeAnswer, failure, FIELD, normalize } from './answer'
import { defineCheck } from './define'

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ']
const ALONE = /^\(?([A-Z])[).:]?$/i
/** Such as "Answer: B". The word "A" or "I" that starts a phrase is no choice. */
const STATED =
  /\b(?:[Aa]nswer|ANSWER|[Cc]hoice|[Oo]ption)(?: is:?|:)\s*(?:[Oo]ption )?\(?(?![AI] (?!or |and |because )[a-z]|I['’])([A-Z]|[a-z](?=[).]|$))\b\)?((?:,| or| and|\/) ?\(?[A-Z]\b(?!['’]| [a-z]))?/gm
/** Such as "B) Paris". */
const LEADING = /^\(?([A-Z])[).:]\s/gm

const option = z.union([z.string().min(1), z.number().transform(String)], 'expected text')

function plain(text: string): string {
  return normalize(text, { ignoreCase: true, ignoreSpacing: true }).trim().replace(/\.$/, '')
}

/** The letter of text that is nothing but a choice, or its letter. */
function readBare(text: string, choices: string[]): string | undefined {
  return LETTERS[choices.map(plain).indexOf(plain(text))] ?? ALONE.exec(text.trim())?.[1]?.toUpperCase()
}

/** Undefined unless the answer settles on one. */
function readChoice(answer: string, choices: string[]): string | undefined {
  const text = answer.replace(/[*`$]/g, '').trim()
  const bare = readBare(answer, choices) ?? readBare(text, choices)
  if (bare) return bare
  const [, stated, another] = [...text.matchAll(STATED)].at(-1) ?? []
  if (stated) return another ? undefined : stated.toUpperCase()
  const leading = [...text.matchAll(LEADING)]
  const lastLine = text.slice(text.lastIndexOf('\n') + 1)
  return readBare(lastLine, choices) ?? (leading.length === 1 ? leading[0]?.[1] : undefined)
}

export const choice = defineCheck({
  kind: 'choice',
  version: 1,
  arguments: { expected: option, choices: z.array(option).max(LETTERS.length).default([]), ...FIELD },
  run({ output }, { expected, choices, field }) {
    const key = readBare(expected, choices)
    if (!key || (choices.length > 0 && LETTERS.indexOf(key) >= choices.length))
      throw new Error(
        `the answer key ${quote(expected)} is not one of the \`choices\`, nor the letter of one.`,
      )
    const describe = (letter: string): string => {
      const text = choices[LETTERS.indexOf(letter)]
      return text === undefined ? letter : `${letter} (${quote(text)})`
    }
    return checkAnswer(output, field, (answer) => {
      const chosen = readChoice(toText(answer), choices)
      if (chosen === key) return { score: true }
      if (!chosen) return failure(`the one choice ${describe(key)}`, answer)
      return {
        score: false,
        feedback: `Expected ${describe(key)}, but got ${describe(chosen)}.`,
        evidence: [`The answer was ${describeAnswer(answer)}.`],
      }
    })
  },
})
