import { ANSWER_IS, statedPart } from './stated-answer'

export interface WrittenNumber {
  /** As it stands before any `%` or "million". */
  value: number
  /** What the `%` or the word multiplies it by. */
  scale: number
  /** Only for a whole number in digits, of which a double may lose some. */
  integer?: bigint
}

export interface ReadNumber extends WrittenNumber {
  /** What singled it out, where the answer has several. */
  why?: string
}

const SCALES: Record<string, number> = {
  '%': 0.01,
  percent: 0.01,
  thousand: 1e3,
  million: 1e6,
  billion: 1e9,
  trillion: 1e12,
}

const SPELLINGS: [RegExp, string][] = [
  [/\{,\}/g, ','],
  [/\\[dt]?frac(?:\{(-?[\d.]+)\}\{([\d.]+)\}|(\d)(\d))/g, ' $1$3/$2$4'],
  [/- (?=[\d.]+\/)/g, '-'],
  [/ ?(?:[×x*·]|\\times|\\cdot) ?10\^[{(]?([-−+]?\d+)[})]?/g, 'e$1'],
  [/−|(?<![\p{L}\d])[–‑](?=\p{Sc}?\d)/gu, '-'],
  [/(?<=^|(?:\bis|\bequals|[:=]) )(?:minus|negative) (?=\p{Sc}?\d)/giu, '-'],
  [/(?<=\d) \/ (?=\d)/g, '/'],
  [/\b(?:USD|EUR|GBP|Rs\.?)(?=\d)/g, '$'],
  [/(?<=\d)[kK](?![\p{L}\d])/gu, ' thousand'],
  // With no currency, "5m" is metres or minutes.
  [/(?:(?<=\d)(?:M| ?mn)|(?<=\p{Sc}[\d.,]{1,20})m)(?![\p{L}\d])/gu, ' million'],
  [/(?<=\d)(?:B| ?bn)(?![\p{L}\d])/gu, ' billion'],
  // Not results: a source, a unit's power, a closing confidence or total, the precision, and what the answer rules out.
  [/https?:\/\/[^\s,)|>]+|【[^【】†]*†[^【】]*】/g, ''],
  [/(?<=\p{L})\^[{(]?-?\d+[})]?/gu, ''],
  [/\nconfidence: ?[\d.]+%?$/gi, ''],
  [/(?= out of )(?<=\d(?: \p{L}{1,20})?) out of \d[\d,]*(?=\D*$)/gu, ''],
  [/\b\d+ (?:decimal|significant|d\.?p\b|s\.?f\b)|\bnot \p{Sc}?-?\d[\d.,/]*/giu, ''],
]

/** A remark or a footnote after a number and its unit, as in "42 km (26 miles)". */
const ASIDE =
  /(?=[([])(?<=\d%?(?: ?[\p{L}°/²³]{1,20}){0,2}\.? ?)(?:(?<= )\((?!\d+\))[^()\n]*\)|(?:\[\d+\])+)/gu

const MONTH = '(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\\.?'
const YEAR = /(?:18|19|20)\d\d/
/** As in "8.3 million in 2023", "as of July 1, 2023" or "the 2020 census". */
const DATE = new RegExp(
  String.raw` (?:(?<!result(?:s|ing|ed) )(?:in|on|since|during|as of) (?:(?:\d\d? )?${MONTH} (?:\d\d?,? )?)?${YEAR.source}(?! ?[\p{L}\d%]|[.,/–-]\d)|${YEAR.source} (?:census|estimate|survey)\b)`,
  'gu',
)

const MARGIN = /(?<=\d(%?)) ?(?:±|\+\/-|\\pm) ?\d+(?:[.,]\d+)?\1(?!\d|[.,]\d|%)/g

/** All that hangs together, so that the 5 of `10^5`, `2:05` or `3-5` is never taken for the whole. */
const EXPRESSION =
  /(?:\}\{|√|\\sqrt\{|\\overline\{|(?:π|\\pi) ?\/|(?<![\p{L}\d]|\d\.)(?:-\p{Sc}?)?)(?:\d+ (?=\d+\/\d)|[1-9]\d{0,2}(?:[ \u00a0\u2009\u202f]\d{3}(?!\d))+(?:[.,]\d+)?(?![\d/])|)(?:\.?\d+(?:(?:[.,'’:/*–-]|\*\*|\^[{(]?-?|\}\{|e[-+]?)\d+)*|(?<=\d))(?:π|\\pi|(?:\\sqrt\{?|√)\d*)?(?:\s?(?:%|(?:percent|thousand|[mb]illion|trillion)\b))?/giu

const PARTS =
  /^(?<sign>[-+]?)\p{Sc}?(?:(?<whole>\d+) (?=\d+\/))?(?<digits>[\d.,'’\s]*\d)(?<exponent>e[-+]?\d+)?(?:\/(?<divisor>[\d.]+)|\^[{(]?(?<power>-?\d+))?\s?(?<scale>%|[a-z]+)?$/iu

/** A comma before three digits groups thousands. A point does so only beside a decimal comma, or a second point. */
const GROUPINGS = [
  /^[1-9]\d{0,2}(?<mark>,)(?:\d{2,3},)*\d{3}(?:\.\d+)?$/,
  /^[1-9]\d{0,2}(?<mark>['’\s])(?:\d{3}\k<mark>)*\d{3}(?:[.,]\d+)?$/,
  /^[1-9]\d{0,2}(?<mark>\.)\d{3}(?:(?:\.\d{3})+(?:,\d+)?|,\d+)$/,
]

const HEDGE = /(?:\bor (?:maybe |possibly |perhaps )?|\bbetween \S+ and )\p{Sc}?$/iu
const HEDGE_LENGTH = 40
const RESTATED_WITHIN = 0.01
const UNIT = /\p{Sc}?(?: ?[\p{L}°/²³]{1,20}){0,2}?(?: (?:per|an?|each|every|in) \p{L}{1,20})? ?/u
/** The end of a sentence, a reason, a confidence or another field. A rounding is still the answer. */
const AFTER_CLAIM =
  /$|\r?\n|[.!;](?!\S)|,? (?:because|since)\b|, (?:as|which)\b(?!.{0,20}(?:round|approx|about))|,? (?:with )?(?:[\d.]+% )?[Cc]onfiden|,\s*\p{L}\w*:/u
/** The last number only describes the stated one, as in "6 boxes, each with 4 eggs". */
const CLOSING_DETAIL = /(?:, each \p{L}+(?: of)?|, with|, at) \p{Sc}?\d[\d.,]*(?![\d.,])\D*$/u
const TAKEN_BACK = /[;,] (?:or|but|however|which is (?:wrong|incorrect))\b/u
/** What may follow a number that an answer states. */
const ENDS_CLAIM = new RegExp(
  `^${UNIT.source}(?!${TAKEN_BACK.source})(?:${AFTER_CLAIM.source}|${CLOSING_DETAIL.source})`,
  'u',
)
/** What follows a number that has its paragraph to itself, when prose comes next. */
const ENDS_PARAGRAPH = new RegExp(String.raw`^${UNIT.source}\.? *(?:\r?\n){2,}[#\p{L}]`, 'u')
const BOLD_NUMBER = /^[^\p{L}\d]*\d(?:[.,/]?\d)*%?(?:(?: ?\p{L}{1,20}){1,2}\.?)?$/u
/** Around a number that the question gave, as in "After 3 years, …" or "The cost of 5 apples is $10". */
const BEFORE_GIVEN = /(?:^\W*|[.,:]\** |\bso )(?:after|at|for|in|over|with) $/i
const AFTER_GIVEN = /^ (?:is|are|will be) (?:about |approximately )?\p{Sc}?\d/u
const BEFORE_CLAIM = /^(?:about |approximately |[≈~] ?|\p{L} = |\p{Sc})*$/u
const MORE_WORKING =
  /=|\b(?:so|therefore|thus|total|altogether|leav(?:es|ing)|mak(?:es|ing)|giv(?:es|ing))\b/i
const RETRACTION = /\b(?:wait|actually|correction|mistake)\b/i

function spell(text: string): string {
  const fractions = text.replace(/[¼-¾⅐-⅞]/g, (sign) => ` ${sign.normalize('NFKC').replace('⁄', '/')}`)
  const powers = fractions.replace(/(?<=\d)[⁻⁰¹²³⁴-⁹]+/g, (power) => `^${power.normalize('NFKC')}`)
  return SPELLINGS.reduce((spelt, [from, to]) => spelt.replace(from, to), powers)
}

function parse(expression: string): WrittenNumber | null {
  const {
    sign = '',
    whole,
    digits,
    exponent = '',
    divisor,
    power,
    scale,
  } = PARTS.exec(expression)?.groups ?? {}
  if (!digits) return null
  const mark = GROUPINGS.map((grouping) => grouping.exec(digits)?.groups?.mark).find(Boolean)
  const plain = (mark ? digits.replaceAll(mark, '') : digits).replace(',', '.')
  const size = Number(whole ?? 0) + Number(plain + exponent) ** Number(power ?? 1) / Number(divisor ?? 1)
  const factor = scale ? SCALES[scale.toLowerCase()] : 1
  if (!Number.isFinite(size) || !factor) return null
  const isInteger = /^\d+$/.test(plain) && !(exponent || divisor || power || scale)
  return {
    value: sign === '-' ? -size : size,
    scale: factor,
    ...(isInteger && { integer: BigInt(sign + plain) }),
  }
}

/** Text that is one number and nothing else, as an answer key is. */
export function readWholeNumber(text: string): WrittenNumber | null {
  return parse(
    spell(statedPart(text))
      .replace(/ ?\p{Sc}$|\.$/u, '')
      .trim(),
  )
}

/** In code, "answer = 0" is a starting value. */
function isAssignment(text: string, claim: RegExpExecArray): boolean {
  return claim[0].startsWith('answer =') && !/final $/i.test(text.slice(0, claim.index))
}

/** The number straight after the last "The answer is", unless more working or a second thought follows. */
function findClaimed(text: string, found: RegExpExecArray[]): RegExpExecArray | undefined {
  const claim = [...text.matchAll(ANSWER_IS)].at(-1)
  if (!claim || isAssignment(text, claim)) return undefined
  const start = claim.index + claim[0].length
  const next = found.find(({ index }) => index >= start)
  if (!next || !BEFORE_CLAIM.test(text.slice(start, next.index))) return undefined
  const rest = text.slice(next.index + next[0].length)
  const startsList = claim[0].includes('\n') && next[0] === '1' && rest.startsWith('. ')
  return ENDS_CLAIM.test(rest) && !startsList && !RETRACTION.test(rest) ? next : undefined
}

/** "1/3, or 33.3%" says one thing twice. */
function isRestated(first: WrittenNumber, second: WrittenNumber): boolean {
  if (first.integer !== undefined && second.integer !== undefined) return false
  return Math.abs((first.value * first.scale) / (second.value * second.scale) - 1) <= RESTATED_WITHIN
}

/** The number that is alone in the first paragraph. */
function findOpening(text: string, [first]: RegExpExecArray[]): RegExpExecArray | undefined {
  if (!first || text.startsWith('1.\n') || !BEFORE_CLAIM.test(text.slice(0, first.index))) return undefined
  return ENDS_PARAGRAPH.test(text.slice(first.index + first[0].length)) ? first : undefined
}

/** The one number in bold on the last line that has any number, unless it only repeats the question. */
function findBold(answer: string, found: RegExpExecArray[]): RegExpExecArray | undefined {
  const hasDigit = (text: string): boolean => /\d/.test(text)
  const line = answer.split('\n').findLast(hasDigit) ?? ''
  const [bold, another] = line.split('**').filter((part, index) => index % 2 === 1 && hasDigit(part))
  if (!bold || another || !BOLD_NUMBER.test(bold)) return undefined
  const [before = '', after = ''] = line.split(`**${bold}**`)
  if (BEFORE_GIVEN.test(before) || AFTER_GIVEN.test(after)) return undefined
  const number = parse(spell(statedPart(bold)).match(EXPRESSION)?.[0] ?? '')
  return number ? found.findLast(([expression]) => parse(expression)?.value === number.value) : undefined
}

/** Whether the last number is only one of two, as in "3 or 5". */
function isHedged(text: string, before: RegExpExecArray, last: RegExpExecArray): boolean {
  const [first, second] = [parse(before[0]), parse(last[0])]
  return (
    last.index - before.index < HEDGE_LENGTH &&
    HEDGE.test(text.slice(Math.max(0, last.index - HEDGE_LENGTH), last.index)) &&
    !(first && second && isRestated(first, second))
  )
}

/** A date is no result, unless it is all that the answer gives, or the question may ask for a year. */
function withoutDates(text: string, key: number): string {
  const mayAskYear = new RegExp(`^${YEAR.source}$`).test(String(key))
  const undated = text.replace(DATE, (date) => (mayAskYear && !date.startsWith(' as of') ? date : ''))
  return /\d/.test(undated) ? undated : text
}

/**
 * The number that an answer states, or else the one that it sets apart, or else its last, since working ends with its
 * result. Null if it settles on none.
 */
export function readNumber(answer: string, key: number): ReadNumber | null {
  const text = withoutDates(spell(statedPart(answer)).replace(MARGIN, '').replace(ASIDE, ''), key)
  const found = [...text.matchAll(EXPRESSION)]
  const [last, before] = [found.at(-1), found.at(-2)]
  if (!last || !before) return last ? parse(last[0]) : null
  const read = ([expression]: RegExpExecArray, why: string): ReadNumber | null => {
    const number = parse(expression)
    return number && { ...number, why }
  }
  const isFinal = ({ index }: RegExpExecArray): boolean =>
    !MORE_WORKING.test(text.slice(index, last.index)) &&
    !RETRACTION.test(text.slice(index)) &&
    text.slice(index).search(ANSWER_IS) < 0

  const claimed = findClaimed(text, found)
  if (claimed) return read(claimed, 'the stated answer')
  if (isHedged(text, before, last)) return null
  const [opening, bold] = [findOpening(text, found), findBold(answer, found)]
  if (opening && isFinal(opening)) return read(opening, 'the opening number')
  return bold && isFinal(bold) ? read(bold, 'the number in bold') : read(last, 'the last number')
}
