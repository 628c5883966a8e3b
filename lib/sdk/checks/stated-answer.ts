// What `number` and `choice` share: a model's prose as plain text, and the part that it marks as its answer.

import { withoutTerminalCodes } from '@/lib/values/format'

const THINKING = /^\s*<(think|thinking)>[^]*?<\/\1>/
const MARKED =
  /\\boxed\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}|<answer>((?:(?!<\/?answer>)[^])*)<\/answer>/gi

/** Between two digits a star multiplies, and a lone underscore is part of a name. */
const MARKUP: [RegExp, string][] = [
  [/\\(?:text|textbf|mathrm|mathbf)\{([^{}]*)\}/g, '$1'],
  [/\\[()[\]!]|^```\w*$|`/gm, ''],
  [/\\[,; ]/g, '\u202f'],
  [/\\([$%])/g, '$1'],
  [/(?<![\d*])\*+|\*(?!\*?\d)/g, ''],
  [/(?<![\p{L}\d_])_+|_(?![\p{L}\d])/gu, ''],
  [/["“”„«»]/g, ''],
  [/(?=> )(?<=:\n+)> |[✅✔👉]\ufe0f? ?/gu, ''],
]

/** Such as "The answer is", "Answer:" or a heading "Answer", up to what it states. */
export const ANSWER_IS =
  /(?<!(?:wrong|incorrect|tempting|common|another) )(?:\banswer(?: (?:is|(?:would|must) be)\b(?:,? (?:therefore|thus|clearly|indeed)\b,?)?:?| ?[:：]| [-–—=→](?= ))|^#* ?(?:final )?answer *$|答案[:：是])\s*/gim

/** The last `\boxed{}` or `<answer>`, or else all of the answer, without Markdown and LaTeX. */
export function statedPart(answer: string): string {
  const whole = withoutTerminalCodes(answer).replace(THINKING, '')
  const [, boxed, tagged] = [...whole.matchAll(MARKED)].at(-1) ?? []
  const part = tagged === undefined ? (boxed ?? whole) : statedPart(tagged)
  return MARKUP.reduce((text, [markup, plain]) => text.replace(markup, plain), part).trim()
}
