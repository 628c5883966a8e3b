import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { isPlainObject, toText } from '@/lib/values/json'

/** Terminus wraps the Task's own words in a long prompt. */
const TERMINUS_TASK = /\nTask Description:\r?\n(.*?)\nCurrent terminal state:/s

function wordsOf(content: unknown): string {
  if (!Array.isArray(content)) return toText(content)
  const texts = content.map((part) => toText(isPlainObject(part) ? (part.text ?? part.content) : part))
  return texts.filter(Boolean).join('\n')
}

/** For a source that does not store its Task, the first message to the Agent serves as the instructions. */
export function instructionsOf(records: readonly EpisodeRecord[]): string | null {
  const first = records.find((record) => record.kind === 'message' && record.role === 'user')
  const prompt = wordsOf(first?.content)
  return (TERMINUS_TASK.exec(prompt)?.[1]?.trimEnd() ?? prompt) || null
}
