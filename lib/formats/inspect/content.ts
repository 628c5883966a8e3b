import type { Message, ToolCall } from '@/lib/domain/trial/episode'
import { isPlainObject, stringifyJson, toText } from '@/lib/values/json'
import type { ImportedArtifact } from '../import/execution-steps'
import { mediaPathOf } from '../media/media-files'
import type { InspectMessage } from './sample'

const MEDIA_TYPES = ['image', 'audio', 'video', 'document']
const DATA_URI = /^data:([\w.+-]+\/[\w.+-]+)[^,]{0,200};base64,/
const NOT_LOGGED = '<base64-data-removed>'

type Part = Record<string, unknown>

export function partsOfType(content: unknown, type: string): Part[] {
  return Array.isArray(content) ? content.filter(isPlainObject).filter((part) => part.type === type) : []
}

export function textOf(content: unknown): string {
  if (!Array.isArray(content)) return toText(content)
  return partsOfType(content, 'text')
    .map(({ text }) => toText(text))
    .join('\n')
}

/** Redacted reasoning is opaque, so only its summary can be read. */
export function reasoningOf(content: unknown): string | null {
  const texts = partsOfType(content, 'reasoning').map(
    ({ reasoning, summary, redacted }) => (redacted ? '' : toText(reasoning)) || toText(summary),
  )
  return texts.filter(Boolean).join('\n\n') || null
}

export function toolCallsOf({ tool_calls }: InspectMessage): ToolCall[] {
  return tool_calls.map((call) => ({
    id: call.id,
    type: 'function',
    function: { name: call.function, arguments: stringifyJson(call.arguments ?? {}) },
  }))
}

/** Converts one execution's content, and gathers the media that it embeds. No URL or path is followed. */
export class ContentReader {
  private readonly media = new Map<string, ImportedArtifact>()
  private readonly messages = new WeakMap<InspectMessage, Message>()

  get artifacts(): ImportedArtifact[] {
    return [...this.media.values()]
  }

  content(content: unknown): unknown {
    const parts: unknown = isPlainObject(content) && 'type' in content ? [content] : content
    if (!Array.isArray(parts)) return parts ?? null
    return parts.flatMap((part: unknown) => (isPlainObject(part) ? this.part(part) : [part]))
  }

  /** A pooled message is in many requests, and is converted once. */
  message(source: InspectMessage): Message {
    const message = this.messages.get(source) ?? this.convert(source)
    this.messages.set(source, message)
    return message
  }

  private convert(source: InspectMessage): Message {
    const { role, tool_call_id, error } = source
    const reasoning = reasoningOf(source.content)
    return {
      role,
      content: this.content(source.content) || (error ?? ''),
      ...(reasoning && { reasoning }),
      ...(source.tool_calls.length > 0 && { tool_calls: toolCallsOf(source) }),
      ...(tool_call_id && { tool_call_id }),
    }
  }

  private part(part: Part): Part[] {
    const type = toText(part.type)
    if (type === 'reasoning') return []
    if (type === 'text') return [{ type, text: toText(part.text) }]
    if (!MEDIA_TYPES.includes(type)) return [part]
    const source = toText(part[type])
    const artifact = source.endsWith(NOT_LOGGED) ? null : this.artifactOf(source)
    if (artifact) return [{ type, artifact: artifact.path }]
    const which = source.endsWith(NOT_LOGGED) ? type : `${type} ${source}`
    return [{ type: 'text', text: `[The ${which} is not in the log.]` }]
  }

  private artifactOf(source: string): ImportedArtifact | null {
    const known = this.media.get(source)
    const [prefix, media_type] = DATA_URI.exec(source) ?? []
    if (known || !prefix || !media_type) return known ?? null
    const content = Buffer.from(source.slice(prefix.length), 'base64')
    const path = mediaPathOf(content, media_type)
    const artifact: ImportedArtifact = { path, role: 'output', media_type, content }
    this.media.set(source, artifact)
    return artifact
  }
}
