import { digestOfValue } from '@/lib/values/hash'

/**
 * The random order in which Tasks are drawn to ask which is better: a sample is the first so many. It goes by the name
 * alone, so a larger sample holds a smaller one, a judge is shown the pairs that people were, and every copy of a Job
 * can tell a sample from a selection.
 */
export function inDrawOrder<Item extends { task: string }>(items: readonly Item[]): Item[] {
  const lots = items.map((item) => ({ item, lot: digestOfValue(['pairs', item.task]) }))
  return lots.sort((a, b) => (a.lot < b.lot ? -1 : 1)).map(({ item }) => item)
}

/**
 * Whether the Tasks that were answered are a random sample of `order`. `requests` are the Tasks that each request added.
 * People answer an earlier request first, so until all are answered the earlier ones must have been samples too.
 */
export function isSampleOf(
  order: readonly string[],
  requests: readonly (readonly string[])[],
  answered: ReadonlySet<string>,
): boolean {
  const sent = new Set<string>()
  const samples = requests.map((tasks) => {
    for (const task of tasks) sent.add(task)
    const firstUnsent = order.findIndex((task) => !sent.has(task))
    return firstUnsent === -1 || !order.slice(firstUnsent).some((task) => sent.has(task))
  })
  const isAnswered = order.every((task) => !sent.has(task) || answered.has(task))
  return (isAnswered ? samples.slice(-1) : samples).every(Boolean)
}
