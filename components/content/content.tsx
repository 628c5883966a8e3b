import type { ReactNode } from 'react'
import {
  findStoredMedia,
  isChatMessage,
  isMessageList,
  isStoredMedia,
  isWebAddress,
} from '@/lib/domain/trial/content-parts'
import type { Message } from '@/lib/domain/trial/episode'
import { isPlainObject } from '@/lib/values/json'
import { isSoundInlineRaster } from '@/lib/viewing/raster'
import { Json, Output, PlainText, Terminal } from './blocks'
import { KeyValues } from './key-values'
import { Markdown } from './markdown'
import { Attachment, Picture, RemoteImage } from './media'
import { parseStructure, plainTextOf, toReadable } from './text'

const TEXT_STYLES = { markdown: Markdown, plain: PlainText, terminal: Terminal, output: Output }
/** Each part is several elements, so the parts past this many are drawn together. */
const MAX_PARTS = 12

interface ContentProps {
  value: unknown
  /** How to draw the value if it is text. Data, and text that spells it, is drawn as JSON. */
  as: keyof typeof TEXT_STYLES
  lines?: number
}

/** Only the execution's own artifacts, and images that the record itself holds: no address is ever followed. */
function mediaOf(part: unknown): ReactNode {
  if (isStoredMedia(part)) return <Attachment media={part} />
  const url = isPlainObject(part) && isPlainObject(part.image_url) && part.image_url.url
  if (typeof url !== 'string') return null
  if (isWebAddress(url)) return <RemoteImage url={url} />
  return isSoundInlineRaster(url) ? <Picture src={url} name="Image" /> : null
}

/** JSON would write such a field, a command's output say, as one line of escapes. */
function hasTextOfSeveralLines(data: Record<string, unknown>): boolean {
  return Object.values(data).some((item) => typeof item === 'string' && item.trim().includes('\n'))
}

function Whole({ value, as, lines }: ContentProps): ReactNode {
  const text = plainTextOf(value ?? '')
  if (text !== null && toReadable(text).trim() === '') {
    return <p className="text-muted italic">{text.trim() === '' ? 'Empty' : 'Only terminal codes'}</p>
  }
  const data = text === null ? value : parseStructure(text)
  const Text = TEXT_STYLES[as]
  if (text !== null && data === null) return <Text text={text} lines={lines} />
  if (!isPlainObject(data) || !hasTextOfSeveralLines(data)) return <Json value={data} lines={lines} />
  return (
    <div className="rounded-md bg-sunken px-3 py-2">
      <KeyValues items={Object.entries(data)} lines={lines} />
    </div>
  )
}

/** A long chat reaches the page without its end, and what is left of it ends with the mark of a cut. */
function isChat(value: unknown): value is Message[] {
  if (isMessageList(value)) return true
  return (
    Array.isArray(value) && value.every(isChatMessage) && !!plainTextOf(value.at(-1)?.content)?.endsWith('…')
  )
}

function Chat({ messages, lines }: { messages: Message[]; lines?: number }): ReactNode {
  return (
    <ol aria-label="Messages" className="divide-y rounded-md border">
      {messages.map(({ role, content, tool_calls = [] }, index) => (
        <li key={index} className="space-y-1 px-3 py-2">
          <p className="text-xs text-muted capitalize">{role}</p>
          {Boolean(content) && <Content value={content} as="plain" lines={lines} />}
          {tool_calls.length > 0 && <Json value={tool_calls.map((call) => call.function)} lines={lines} />}
        </li>
      ))}
    </ol>
  )
}

/** Data, and below it the images and files that it names. */
function Data(props: ContentProps): ReactNode {
  const media = findStoredMedia(props.value).slice(0, MAX_PARTS)
  if (media.length === 0) return <Whole {...props} />
  return (
    <div className="space-y-1.5">
      {!isStoredMedia(props.value) && <Whole {...props} />}
      {media.map((part, index) => (
        <Attachment key={index} media={part} />
      ))}
    </div>
  )
}

export function Content({ value, ...style }: ContentProps): ReactNode {
  if (isChat(value)) return <Chat messages={value} lines={style.lines} />
  if (!Array.isArray(value) || !value.some(mediaOf)) return <Data value={value} {...style} />
  const parts = value.filter((part) => plainTextOf(part)?.trim() !== '')
  return (
    <div className="space-y-1.5">
      {parts.slice(0, MAX_PARTS).map((part, index) => (
        <div key={index}>{mediaOf(part) ?? <Whole value={part} {...style} />}</div>
      ))}
      {parts.length > MAX_PARTS && <Whole value={parts.slice(MAX_PARTS)} {...style} />}
    </div>
  )
}
