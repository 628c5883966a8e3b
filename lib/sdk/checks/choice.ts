import { z } from 'zod'
import { quote } from '@/lib/runner/verifiers/mismatch'
import { toText } from '@/lib/values/json'
import { checkAnswer, describeAnswer, failure, FIELD } from './answer'
import { someText } from './arguments'
import { defineCheck } from './define'
import { LETTERS, readBare, readChoice } from './read-choice'

/** A choice may hold a comma, so a cell is split only at the strongest separator that it has. */
function splitCell(value: unknown): unknown {
  if (typeof value !== 'string' || value.startsWith('[')) return value
  const separator = ['\n', '|', ';'].find((each) => value.includes(each))
  return separator ? value.split(separator).flatMap((item) => item.trim() || []) : value
}

function letterOfKey({ expected, choices }: { expected: string; choices: string[] }): string {
  const key = readBare(expected, choices) ?? /^\(?([A-Z])\) [^()]+$/.exec(expected)?.[1]
  if (key && (choices.length === 0 || LETTERS.indexOf(key) < choices.length)) return key
  throw new Error(`the answer key ${quote(expected)} is not one of the \`choices\`, nor the letter of one.`)
}

export const choice = defineCheck({
  kind: 'choice',
  version: 2,
  arguments: {
    expected: someText,
    choices: z.preprocess(splitCell, z.array(someText).max(LETTERS.length)).default([]),
    ...FIELD,
  },
  vet: letterOfKey,
  run({ output }, { expected, choices, field }) {
    const key = letterOfKey({ expected, choices })
    const describe = (letter: string): string => {
      const text = choices[LETTERS.indexOf(letter)]
      return text === undefined ? letter : `${letter} (${quote(text)})`
    }
    return checkAnswer(output, field, (answer) => {
      const chosen = readChoice(toText(answer), choices)
      if (!chosen) return failure(`the one choice ${describe(key)}`, answer)
      const read = describe(chosen.letter) + (chosen.why ? `, ${chosen.why}` : '')
      if (chosen.letter === key) return { score: true, ...(chosen.why && { feedback: `Got ${read}.` }) }
      return {
        score: false,
        feedback: `Expected ${describe(key)}, but got ${read}.`,
        evidence: [`The answer was ${describeAnswer(answer)}.`],
      }
    })
  },
})
