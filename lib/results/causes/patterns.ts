import { oneLine } from '@/lib/values/format'
import { groupBy } from '../group'

const MAX_TEXT_LENGTH = 400
/** What follows is detail, such as a linter's findings. */
const MAX_SENTENCES = 2
const MAX_WORDS = 24
/** With so many different words in one place of otherwise equal texts, that place holds a value. */
const MANY_VALUES = 5
const VALUE = '\0'
const VARIES = '…'

/** A long quotation may be cut short, with an ellipsis in place of its closing mark. */
const QUOTED = /(?<!\w)("(?:[^"\\]|\\.)*(?:"|…(?=\.?$))|'[^']*'(?!\w)|`[^`]*`|“[^”]*”|\{.*\}|\[.*\])/.source
const WORD = new RegExp(
  `\\s*(?:${QUOTED}|[\\p{L}\\p{N}_$/~@-]+(?:[./:'\\\\-][\\p{L}\\p{N}_$/~@-]+)*|\\S)`,
  'gu',
)
/** Quotations, numbers, paths and names in code. The name of an exception is a kind, and no value. */
const IS_VALUE = /^(["'`“{[].|.*[\p{N}_/@\\]|.*\p{L}\.\p{L}|(?!\w*(Error|Exception)$)\p{L}*\p{Ll}\p{Lu})/u

interface Word {
  /** With the space before it. */
  text: string
  /** The same for all values. */
  shape: string
}

function endsSentence(words: readonly Word[], index: number): boolean {
  return /^[.!?]$/.test(words[index]!.shape) && (words[index + 1]?.text.startsWith(' ') ?? true)
}

/** A list of single words is one value, where it holds a value or ends its sentence. */
function joinLists(words: readonly Word[]): Word[] {
  const joined: Word[] = []
  for (let start = 0; start < words.length; start += 1) {
    let end = start
    while (words[end + 1]?.shape === ',' && /^[\p{L}\0]/u.test(words[end + 2]?.shape ?? '')) end += 2
    // The last comma may start a clause.
    if (end > start && /^[\p{L}\0]/u.test(words[end + 1]?.shape ?? '')) end -= 2
    const list = words.slice(start, end + 1)
    joined.push(end > start ? { text: list.map(({ text }) => text).join(''), shape: VALUE } : words[start]!)
    start = end
  }
  return joined
}

function readWords(text: string): Word[] {
  const words = joinLists(
    Array.from(oneLine(text, MAX_TEXT_LENGTH).matchAll(WORD), ([word]) => {
      return { text: word, shape: IS_VALUE.test(word.trim()) ? VALUE : word.trim() }
    }),
  )
  const ends = [...words.keys()].filter((index) => endsSentence(words, index))
  return words.slice(0, Math.min((ends[MAX_SENTENCES - 1] ?? Infinity) + 1, MAX_WORDS))
}

function keyOf(shapes: readonly string[]): string {
  return shapes.join(' ')
}

/** Texts that differ in one place have one half in common. Most texts in free words share neither half with any other. */
function findSimilar(shapes: readonly string[][]): Set<string[]> {
  const byHalves = [0, 1].flatMap((half) => [
    ...groupBy(shapes, (own) => {
      const middle = own.length >> 1
      return `${own.length} ${keyOf(half === 0 ? own.slice(0, middle) : own.slice(middle))}`
    }).values(),
  ])
  return new Set(byHalves.filter((group) => group.length > 1).flat())
}

/** Takes a plain word for a value too, where texts that differ only there have a value or many words in its place. */
function widen(shapes: readonly string[][]): string[][] {
  const keysOf = (own: readonly string[]): string[] => own.map((_, place) => keyOf(own.with(place, '\u0001')))
  const found = new Map<string, Set<string>>()
  const similar = findSimilar(shapes)
  const allKeys = shapes.map((own) => (similar.has(own) ? keysOf(own) : []))
  allKeys.forEach((keys, index) =>
    keys.forEach((key, place) => found.set(key, (found.get(key) ?? new Set()).add(shapes[index]![place]!))),
  )
  return shapes.map((own, index) =>
    own.map((shape, place) => {
      if (!similar.has(own)) return shape
      const values = found.get(allKeys[index]![place]!)!
      return values.has(VALUE) || values.size >= MANY_VALUES ? VALUE : shape
    }),
  )
}

export interface Pattern<Item> {
  /** The same for the same kind of text. */
  key: string
  /** What its texts have in common, with an ellipsis wherever they differ. */
  sentences: string[]
  items: Item[]
}

interface Read<Item> {
  words: Word[]
  items: Item[]
}

function describe<Item>(
  key: string,
  texts: readonly Read<Item>[],
  { onlyStart = false } = {},
): Pattern<Item> {
  const { words } = texts[0]!
  const sentences = ['']
  for (const [place, { text }] of words.entries()) {
    const isShared = texts.every((each) => each.words[place]?.text === text)
    sentences.push(sentences.pop() + (isShared ? text : `${text.startsWith(' ') ? ' ' : ''}${VARIES}`))
    if (!isShared && onlyStart) break
    if (endsSentence(words, place)) sentences.push('')
  }
  return {
    key,
    sentences: sentences.map((each) => each.trim().replace(/…\.$/, VARIES)).filter(Boolean),
    items: texts.flatMap(({ items }) => items),
  }
}

/** Groups items whose texts are alike but for names, numbers, paths and quotations. */
export function findPatterns<Item>(items: readonly Item[], textOf: (item: Item) => string): Pattern<Item>[] {
  const texts = Array.from(groupBy(items, textOf), ([text, own]) => ({ words: readWords(text), items: own }))
  const alike = [...groupBy(texts, ({ words }) => keyOf(words.map(({ shape }) => shape))).values()]
  const shapes = widen(alike.map(([first]) => first!.words.map(({ shape }) => shape)))
  const groups = Array.from(
    groupBy(alike.keys(), (index) => keyOf(shapes[index]!)),
    ([key, indexes]) => {
      return { key, texts: indexes.flatMap((index) => alike[index]!) }
    },
  )
  // Texts that quote an answer in free words are each one of a kind, and have only their start in common.
  const isAlone = ({ texts }: (typeof groups)[number]): boolean =>
    texts.length === 1 && texts[0]!.items.length === 1
  const loners = groupBy(groups.filter(isAlone), ({ texts }) => texts[0]!.words[0]?.shape ?? '')
  return [
    ...groups.filter((group) => !isAlone(group)).map(({ key, texts }) => describe(key, texts)),
    ...[...loners].flatMap(([start, own]) =>
      own.length >= MANY_VALUES
        ? describe(
            `${start} ${VARIES}`,
            own.flatMap(({ texts }) => texts),
            { onlyStart: true },
          )
        : own.map(({ key, texts }) => describe(key, texts)),
    ),
  ]
}
