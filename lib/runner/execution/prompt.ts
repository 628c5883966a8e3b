import type { Agent } from '@/lib/contracts/agent'
import { messageOf } from '@/lib/domain/errors'
import { isMessageList, isPartList, questionOf } from '@/lib/domain/trial/content-parts'
import { valueAt } from '@/lib/values/field-path'
import { fieldsOf } from '@/lib/values/json'
import { jsonCopySharingMedia } from '../frozen'
import { refuseLostInJson } from '../lost-in-json'
import { separateMedia } from './input-messages'

/** Braces around quoted text are JSON that the prompt shows, and stay. */
export const PLACEHOLDER = /\{\{([^{}"']+)\}\}/g

function lookUp(input: unknown, path: string): unknown {
  const field = valueAt(input, path)
  const value = field === undefined ? valueAt({ input }, path) : field
  if (value !== undefined) return value
  const offered = new Set(['input', ...Object.keys(fieldsOf(input))])
  throw new Error(`the input has no {{${path}}}. It offers {{${[...offered].join('}}, {{')}}}.`)
}

/** Images and files follow the text. In a chat, the template takes the place of the last user message. */
function fillTemplate(template: string, input: unknown): unknown {
  if (isMessageList(input)) {
    const last = input.findLastIndex(({ role }) => role === 'user')
    return input.with(last, { ...input[last]!, content: fillTemplate(template, input[last]!.content) })
  }
  const attached = new Map<string, object[]>()
  const text = template.replace(PLACEHOLDER, (_whole, name: string) => {
    const value = lookUp(input, name.trim())
    const { text, media } = separateMedia(value)
    attached.set(name.trim(), media)
    return isPartList(value) ? questionOf(value)! : text
  })
  const media = [...attached.values()].flat()
  return media.length > 0 ? [{ type: 'text', text }, ...media] : text
}

function callPrompt(prompt: (input: unknown) => unknown, input: unknown): unknown {
  const shaped = prompt(jsonCopySharingMedia(input))
  if (shaped === undefined || shaped === null) throw new Error('it returned nothing.')
  if (shaped instanceof Promise) throw new Error('it cannot be async.')
  refuseLostInJson({ prompt: shaped })
  return jsonCopySharingMedia(shaped)
}

/** What an Agent is given in place of the first observation. */
export function applyPrompt({ name, prompt }: Pick<Agent, 'name' | 'prompt'>, input: unknown): unknown {
  if (prompt === undefined) return input
  try {
    return typeof prompt === 'string' ? fillTemplate(prompt, input) : callPrompt(prompt, input)
  } catch (error) {
    throw new Error(`the prompt of "${name}" failed: ${messageOf(error)}`)
  }
}
