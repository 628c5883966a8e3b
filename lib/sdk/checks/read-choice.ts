import { normalize } from './answer'
import { ANSWER_IS, statedPart } from './stated-answer'

export const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ']

/** How much is read after the words that announce a choice. */
const CLAIM_LENGTH = 300

const ALONE = /^(?:option |choice )?[(['‘]?([A-Z])[)\]'’]?[.:]?$/i
/** Neither the word "A" or "I" that starts a phrase, nor the start of "C++", "B-52" or "B.C.". */
const LETTER =
  /^(?:[Oo]ption |[Cc]hoice )?[(['‘]?(?![AI] (?!(?:or|and|as|is|because|since|given|due|based|but|which)\b)[a-z]|I['’]\w)([A-Z]|[a-z](?=[).]|$))(?![\p{L}\d+#]|-\w|\.[A-Z]\.)[)\]'’]?/u
/** A second choice straight after the first, or after the first one's text. */
const ANOTHER =
  /^,? ?(?:or|and|&|\/) ?(?:maybe |possibly |perhaps |[Oo]ption )?\(?(?!I\b['’ ]\w)[A-Z]\b(?! (?:is|are|was)\b)|^, ?\(?[A-Z]\b(?!['’]|\)? [a-z])|(?<!\b[Bb]oth \S+)(?:,| or| and) \(?[A-Z]\)(?! [a-z])/
const REJECTION = /\b(?:wrong|incorrect|tempting|distractor|not (?:correct|right|the answer))\b/i
const NEGATION = /\b(?:not|cannot)\b|n['’]t\b/i
const SENTENCE_END = /(?<!\b[A-Z])[.!](?:\s|$)|,? (?:because|since)\b/

/** Each ends where a choice should start. The first kind of claim that an answer makes decides. */
const CLAIMS = [
  ANSWER_IS,
  /\b(?:(?:correct|right|best|final|my) (?:option|choice)(?: is:?|:)|I(?: would| will|['’]d|['’]ll)? (?:choose|pick|select|go with))\s*/gi,
  /(?=(?:\([A-Z]\)|\b[A-Z]\)?) is (?:the )?(?:correct|right|best)\b(?! (?:only|if|that|in)\b))/g,
]
/** Each counts only where no firm claim is made, and the others agree. */
const PASSING_CLAIM =
  /\b(?:answer (?:should be|is (?:probably|(?:most )?likely))|(?<!(?:wrong|incorrect|tempting) )(?:option|choice)(?: is:?|:)|(?<!(?:not|n['’]t) \w+ |if |whether )it(?: is|['’]s))\s*/gi
/** Such as "B) Paris", at the start of a line. */
const HEADING = /^(?:[Oo]ption )?[([]?([A-Z])(?:[)\]:,]|\.(?![A-Z]\.)| [-–—] |$).*/gm
const LIST_OF_CHOICES = /^\(?A[).:] .+\n\(?B[).:] /
const TWO_ITEMS = /^(\(?[A-Z](?:[).:] .+|[).]? *))\n\s*(\(?[A-Z](?:[).:] .+|[).]? *))(?:\n|$)/
const LABELLED = /^\(?[A-Z]\) /
const LONE_BULLET = /^[-•] (?=\(?[A-Z]\b)(?![^]*\n *[-•] \(?[A-Z]\b)/
const BEFORE_REASON = /^[A-Z](?=,? (?:because|since)\b)/gm

function plain(text: string): string {
  return normalize(statedPart(text).replaceAll('$', ''), { ignoreCase: true, ignoreSpacing: true }).replace(
    /\.$/,
    '',
  )
}

/** The letter of text that is nothing but a choice, or its letter. */
export function readBare(text: string, choices: string[]): string | undefined {
  // As written first, since markup may be all that tells two choices apart.
  const index = choices.includes(text.trim())
    ? choices.indexOf(text.trim())
    : choices.map(plain).indexOf(plain(text))
  return LETTERS[index] ?? ALONE.exec(text.trim())?.[1]?.toUpperCase()
}

/** The choice with which a line starts. Null where it gives two. */
function readStart(line: string, choices: string[]): string | null | undefined {
  const [sentence = ''] = line.split(SENTENCE_END, 1)
  const bare = readBare(line, choices) ?? readBare(sentence, choices)
  const [start = '', letter] = LETTER.exec(sentence) ?? []
  if (bare || !letter) return bare
  return ANOTHER.test(sentence.slice(start.length)) ? null : letter.toUpperCase()
}

/** Whether the text starts with one choice after another. A sentence under a bare choice only explains it. */
function startsWithList(text: string): boolean {
  const [, first, second] = TWO_ITEMS.exec(text)?.map((item) => item.replace('(', '').trimEnd()) ?? []
  if (!first || !second || first[0]! >= second[0]! || first.includes(' ') !== second.includes(' '))
    return false
  const isSentence = (item: string): boolean =>
    (item.includes(' ') && item.endsWith('.')) || /\b(?:is|are|was|were)\b/.test(item)
  const isFromStart = first.startsWith('A') && second.startsWith('B')
  return LIST_OF_CHOICES.test(text) || !isSentence(second) || (isFromStart && isSentence(first))
}

function readClaims(text: string, claim: RegExp, choices: string[]): (string | null)[] {
  return [...text.matchAll(claim)].flatMap(({ index, 0: words }) => {
    const start = index + words.length
    const rest = text.slice(start)
    // Under a heading "Answer", a reply may go through the choices.
    if (words.includes('\n') && startsWithList(rest)) return []
    const [line = ''] = rest.slice(0, CLAIM_LENGTH).replace(LONE_BULLET, '').split('\n', 1)
    const letter = readStart(line, choices)
    return letter === undefined ? [] : [letter]
  })
}

/** The lines that start with a letter, or the first alone where the others only explain it. */
function readHeadings(text: string, choices: string[]): (string | null)[] {
  const headings = [...text.matchAll(HEADING)].filter(
    ([line]) => !REJECTION.test(line) || readBare(line.replace(/^\S+ /, ''), choices),
  )
  const [first] = headings
  const goesThroughAll = headings.every(([, letter], index) => letter === LETTERS[index])
  const standsApart =
    first?.index === 0 && text.startsWith('\n\n', first[0].length) && !goesThroughAll && !startsWithList(text)
  return (standsApart ? [first] : headings).map(([line]) => readStart(line, choices) ?? null)
}

/** As in "The capital is Paris.", "The capital is B) Paris." or "Paris (B)". */
function readEnding(lastLine: string, choices: string[]): string[] {
  if (lastLine.length > CLAIM_LENGTH || [REJECTION, NEGATION, / or /].some((doubt) => doubt.test(lastLine)))
    return []
  const ending = /^[^()]*(\([A-Z]\))\.?$/.exec(lastLine)?.[1] ?? /.* (?:is|would be) (.+)/.exec(lastLine)?.[1]
  const letter = ending && (LABELLED.test(ending) ? readStart(ending, choices) : readBare(ending, choices))
  return letter ? [letter] : []
}

export interface ReadChoice {
  letter: string
  /** What singled it out, where the answer states several. */
  why?: string
}

function onlyOf(letters: (string | null | undefined)[]): ReadChoice | undefined {
  const [letter] = letters
  return letter && new Set(letters).size === 1 ? { letter } : undefined
}

/** Undefined unless the answer settles on one. */
export function readChoice(answer: string, choices: string[]): ReadChoice | undefined {
  const text = statedPart(answer)
    .replaceAll('$', '')
    .replaceAll('\r', '')
    .normalize('NFKC')
    .replace(LONE_BULLET, '')
  const bare = readBare(answer, choices) ?? readBare(text, choices)
  if (bare) return { letter: bare }
  for (const claim of CLAIMS) {
    const letters = readClaims(text, claim, choices)
    if (letters.length === 0) continue
    // An answer may change its mind, but to call two choices correct is to give two.
    const last = claim === CLAIMS.at(-1) ? null : letters.at(-1)
    return (
      onlyOf(letters) ?? (last ? { letter: last, why: 'the last choice that the answer states' } : undefined)
    )
  }
  const [lastLine = '', lineBefore = ''] = text.split(/\n\s*/).toReversed()
  const [alone, aloneBefore] = [readBare(lastLine, choices), readBare(lineBefore, choices)]
  if (alone) return onlyOf([alone, aloneBefore ?? alone])
  const hints = [...readHeadings(text, choices), ...readClaims(text, PASSING_CLAIM, choices)]
  const fallback = [...(text.match(BEFORE_REASON) ?? []), ...readEnding(lastLine, choices)]
  return onlyOf(hints.length > 0 ? hints : fallback)
}
