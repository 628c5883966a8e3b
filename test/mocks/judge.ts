import type { Message } from '@/lib/domain/trial/episode'

/** A reply that gives top marks on the rubric in a judge's request, or null for any other request. */
export function gradeFor({ messages }: { messages: Message[] }): string | null {
  const rubric = /^<rubric>\n([^]*)\n<\/rubric>$/m.exec(String(messages[0]?.content))?.[1]
  if (!rubric) return null
  const criteria = rubric.split('\n').map((line) => JSON.parse(line) as { name: string; highest: number })
  const scores = Object.fromEntries(criteria.map(({ name, highest }) => [name, highest]))
  return JSON.stringify({ feedback: 'Top marks.', scores })
}
