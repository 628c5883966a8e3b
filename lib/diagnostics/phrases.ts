import { foldForSearch } from '@/lib/viewing/search-query'

/** These scripts put no spaces between words, so each of their characters counts as one. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`
const WORD = new RegExp(String.raw`[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}]){1,200}`, 'gu')

/** Letter case, punctuation and JSON's escapes play no part, since a Harness may reformat what it passes on. */
export function* wordsOf(text: string): Generator<string> {
  const unescaped = text.replace(/\\(?:u([\da-f]{4})|[nrt])/gi, (_, hex?: string) =>
    hex ? String.fromCharCode(parseInt(hex, 16)) : ' ',
  )
  for (const [word] of foldForSearch(unescaped).matchAll(WORD)) yield word
}

interface Node<Value> {
  next?: Map<string, Node<Value>>
  value?: Value
}

/** Finds any of thousands of phrases in one reading of a text, as whole words. */
export class PhraseIndex<Value> {
  private readonly root: Node<Value> = {}
  size = 0

  /** A phrase keeps the first value that it was given. */
  add(words: readonly string[], value: Value): void {
    let node = this.root
    for (const word of words) {
      const child = node.next?.get(word) ?? {}
      node.next = (node.next ?? new Map()).set(word, child)
      node = child
    }
    if (node.value === undefined) this.size += 1
    node.value ??= value
  }

  *findIn(text: string): Generator<Value> {
    let begun: Node<Value>[] = []
    for (const word of wordsOf(text)) {
      if (begun.length === 0 && !this.root.next?.has(word)) continue
      begun = [this.root, ...begun].flatMap(({ next }) => next?.get(word) ?? [])
      for (const { value } of begun) if (value !== undefined) yield value
    }
  }
}
