import type { ReactNode } from 'react'
import { isPlainObject } from '@/lib/values/json'
import { isSoundInlineRaster } from '@/lib/viewing/raster'
import { Json, PlainText, Terminal } from './blocks'
import { KeyValues } from './key-values'
import { Markdown } from './markdown'
import { Attachment, Picture } from './media'
import { parseStructure, plainTextOf, toReadable } from './text'

const TEXT_STYLES = { markdown: Markdown, plain: PlainText, terminal: Terminal }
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
  if (!isPlainObject(part)) return null
  const { type, artifact, image_url } = part
  if (typeof type === 'string' && typeof artifact === 'string')
    return <Attachment type={type} path={artifact} />
  const url = isPlainObject(image_url) && image_url.url
  return typeof url === 'string' && isSoundInlineRaster(url) ? <Picture src={url} name="Image" /> : null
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

export function Content({ value, ...style }: ContentProps): ReactNode {
  if (!Array.isArray(value) || !value.some(mediaOf)) return <Whole value={value} {...style} />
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
