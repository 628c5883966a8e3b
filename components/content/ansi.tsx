import Anser, { type AnserJsonEntry } from 'anser'
import clsx from 'clsx'
import type { ReactNode } from 'react'
import { hasColours } from './text'

/** Each run of one style is an element, so the text past this many goes without. */
const MAX_RUNS = 80
const MAX_RUNS_OF_LONG_TEXT = 2_000
/** Only a text that the reader has unfolded is this long. */
const LONG_TEXT = 4_000

/** A terminal's colour keeps its hue, at a lightness that can be read in either theme. */
function readable(rgb: string): string {
  const at = (lightness: number): string => `oklch(from rgb(${rgb}) ${lightness} min(c, 0.15) h)`
  return `light-dark(${at(0.45)}, ${at(0.8)})`
}

function drawRun({ content, fg, bg, decorations }: AnserJsonEntry, index: number): ReactNode {
  if (!fg && !bg && decorations.length === 0) return content
  return (
    <span
      key={index}
      style={{ color: fg ? readable(fg) : undefined, background: bg ? `rgba(${bg}, 0.15)` : undefined }}
      className={clsx(
        decorations.includes('bold') && 'font-semibold',
        decorations.includes('dim') && 'text-muted',
        decorations.includes('italic') && 'italic',
        decorations.includes('underline') && 'underline',
      )}
    >
      {content}
    </span>
  )
}

/** Text in the colours that its terminal codes ask for. No code can hide a word. */
export function Ansi({ text }: { text: string }): ReactNode {
  if (!hasColours(text)) return text
  const runs = Anser.ansiToJson(text, { remove_empty: true })
  const drawn = text.length > LONG_TEXT ? MAX_RUNS_OF_LONG_TEXT : MAX_RUNS
  return (
    <>
      {runs.slice(0, drawn).map(drawRun)}
      {runs
        .slice(drawn)
        .map(({ content }) => content)
        .join('')}
    </>
  )
}
