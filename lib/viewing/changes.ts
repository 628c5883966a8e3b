import { type ChangeObject, diffArrays, diffWordsWithSpace } from 'diff'
import type { Change, ChangedLine, Part } from './changed-line'

/** A diff costs the square of its edits. Past this many, all between the common start and end counts as changed. */
const MAX_EDITS = 600
const MAX_LENGTH_BY_WORDS = 4_000
/** The words of no more lines than this are compared. */
const MAX_PAIRED_LINES = 100
/** Texts that share less than this read better whole than as scattered words. */
const LEAST_SHARED = 0.3

function changeOf({ added, removed }: ChangeObject<unknown>): Change {
  return added ? 'added' : removed ? 'removed' : 'same'
}

function sharedLength<Item>(before: ArrayLike<Item>, after: ArrayLike<Item>): [start: number, end: number] {
  const most = Math.min(before.length, after.length)
  let [start, end] = [0, 0]
  while (start < most && before[start] === after[start]) start += 1
  while (end < most - start && before[before.length - 1 - end] === after[after.length - 1 - end]) end += 1
  return [start, end]
}

function partsBetweenSharedEnds(before: string, after: string): Part[] {
  const [first, second] = [Array.from(before), Array.from(after)]
  const [start, end] = sharedLength(first, second)
  return [
    { change: 'same', text: first.slice(0, start).join('') },
    { change: 'removed', text: first.slice(start, first.length - end).join('') },
    { change: 'added', text: second.slice(start, second.length - end).join('') },
    { change: 'same', text: first.slice(first.length - end).join('') },
  ]
}

/** The parts that are not added spell `before`, and those that are not removed spell `after`. */
export function changesByWords(before: string, after: string): Part[] {
  const found =
    before.length + after.length <= 2 * MAX_LENGTH_BY_WORDS &&
    diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS })
  const parts: Part[] = found
    ? found.map((one) => ({ change: changeOf(one), text: one.value }))
    : partsBetweenSharedEnds(before, after)
  const shared = parts.reduce((sum, part) => sum + (part.change === 'same' ? part.text.trim().length : 0), 0)
  const isAlike = shared >= LEAST_SHARED * Math.min(before.trim().length, after.trim().length)
  const whole: Part[] = [
    { change: 'removed', text: before },
    { change: 'added', text: after },
  ]
  return (isAlike ? parts : whole).filter(({ text }) => text !== '')
}

function runsOf(before: string[], after: string[]): { change: Change; lines: string[] }[] {
  const [start, end] = sharedLength(before, after)
  const [removed, added] = [before.slice(start, before.length - end), after.slice(start, after.length - end)]
  const middle = diffArrays(removed, added, { maxEditLength: MAX_EDITS })?.map((one) => ({
    change: changeOf(one),
    lines: one.value,
  })) ?? [
    { change: 'removed' as const, lines: removed },
    { change: 'added' as const, lines: added },
  ]
  return [
    { change: 'same', lines: before.slice(0, start) },
    ...middle,
    { change: 'same', lines: before.slice(before.length - end) },
  ]
}

/** Where lines were replaced one for one, each also says which of its words changed. */
export function changesByLines(before: string, after: string): ChangedLine[] {
  const linesOf = (text: string): string[] => (text === '' ? [] : text.split('\n'))
  const runs = runsOf(linesOf(before), linesOf(after)).map(({ change, lines }) =>
    lines.map((text): ChangedLine => ({ change, text })),
  )
  let paired = 0
  for (const [index, removed] of runs.entries()) {
    const added = runs[index + 1]
    if (removed[0]?.change !== 'removed' || added?.[0]?.change !== 'added') continue
    if (removed.length !== added.length || (paired += removed.length) > MAX_PAIRED_LINES) continue
    for (const [at, old] of removed.entries()) {
      const line = added[at] ?? old
      const parts = changesByWords(old.text, line.text)
      if (!parts.some(({ change }) => change === 'same')) continue
      old.parts = parts.filter(({ change }) => change !== 'added')
      line.parts = parts.filter(({ change }) => change !== 'removed')
    }
  }
  return runs.flat()
}
