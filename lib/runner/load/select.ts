import type { Task } from '@/lib/contracts/task'
import { TrialbookError } from '@/lib/domain/errors'
import { oneLine } from '@/lib/values/format'
import { patternToRegExp } from '@/lib/values/pattern'
import { asStoredText } from '@/lib/values/scalars'

const MAX_LISTING_LENGTH = 300

/** The offered names that were asked for. A name that is on offer stands for itself alone, and is no pattern. */
function matchNames(offered: Set<string>, wanted: readonly string[], refusal: string): Set<string> {
  return new Set(
    wanted.map(asStoredText).flatMap((name) => {
      if (offered.has(name)) return name
      const pattern = patternToRegExp(name)
      const matches = [...offered].filter((each) => pattern.test(each))
      if (matches.length > 0) return matches
      const known = oneLine([...offered].join(', '), MAX_LISTING_LENGTH)
      throw new TrialbookError('usage', `${refusal} "${name}".${known && ` Choose from: ${known}`}`)
    }),
  )
}

export function selectByName<Item extends { name: string }>(
  noun: string,
  items: readonly Item[],
  patterns: readonly string[] = [],
): readonly Item[] {
  if (patterns.length === 0) return items
  const offered = new Set(items.map(({ name }) => asStoredText(name)))
  const names = matchNames(offered, patterns, `There is no ${noun} named`)
  return items.filter(({ name }) => names.has(asStoredText(name)))
}

/** Keeps the Tasks that have any of the tags. */
export function selectByTag(tasks: readonly Task[], patterns: readonly string[] = []): readonly Task[] {
  if (patterns.length === 0) return tasks
  const tagsOf = ({ tags = [] }: Task): string[] => tags.map(asStoredText)
  const wanted = matchNames(new Set(tasks.flatMap(tagsOf)), patterns, 'None of the Tasks has the tag')
  return tasks.filter((task) => tagsOf(task).some((tag) => wanted.has(tag)))
}
