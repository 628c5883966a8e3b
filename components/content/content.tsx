import type { ReactNode } from 'react'
import { Json, PlainText, Terminal } from './blocks'
import { Markdown } from './markdown'
import { parseStructure, plainTextOf } from './text'

const TEXT_STYLES = { markdown: Markdown, plain: PlainText, terminal: Terminal }

interface ContentProps {
  value: unknown
  /** How to draw the value if it is text. Data, and text that spells it, is drawn as JSON. */
  as: keyof typeof TEXT_STYLES
  lines?: number
}

export function Content({ value, as, lines }: ContentProps): ReactNode {
  const text = plainTextOf(value ?? '')
  if (text?.trim() === '') return <p className="text-muted italic">Empty</p>
  const data = text === null ? value : parseStructure(text)
  const Text = TEXT_STYLES[as]
  return text !== null && data === null ? (
    <Text text={text} lines={lines} />
  ) : (
    <Json value={data} lines={lines} />
  )
}
