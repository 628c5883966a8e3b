'use client'

import clsx from 'clsx'
import { type ComponentType, lazy, type ReactNode, Suspense } from 'react'
import { useIsServerPaint } from '@/components/ui/use-is-server-paint'
import { type Passage, passagesOfCommand } from '@/lib/viewing/languages'
import { findPatchRuns, type PatchRun } from '@/lib/viewing/patches'
import { Ansi } from './ansi'
import { hasColours } from './text'

/** During an outage the library cannot be fetched, and the page goes on without it. */
const ColouredCode = lazy<ComponentType<Passage>>(() =>
  import('./coloured-code').then(
    (loaded) => ({ default: loaded.ColouredCode }),
    () => ({ default: ({ text }: Passage) => text }),
  ),
)

/** Some grammars take the square of a text's length, or of a line's, and each token is an element. */
const MAX_COLOURED = { characters: 12_000, line: 500, passages: 12, runs: 400 }

const RUN_LOOKS: Record<PatchRun['kind'], string> = {
  same: '',
  heading: 'text-accent',
  removed: 'bg-bad-soft text-bad',
  added: 'bg-good-soft text-good',
}

function joined(parts: { text: string }[]): string {
  return parts.map(({ text }) => text).join('')
}

/** The signs of a patch are its own first characters, so colour is not all that marks a change. */
function Patch({ runs }: { runs: PatchRun[] }): ReactNode {
  return (
    <>
      {runs.slice(0, MAX_COLOURED.runs).map(({ kind, text }, index) => (
        <span key={index} data-change={kind} className={clsx('-mx-1 block px-1', RUN_LOOKS[kind])}>
          {text}
        </span>
      ))}
      {joined(runs.slice(MAX_COLOURED.runs))}
    </>
  )
}

/** How much of a text's start, in whole lines, is coloured. */
function colouredLength(text: string, most: number): number {
  let length = 0
  for (const line of text.slice(0, most + 1).split(/(?<=\n)/)) {
    if (line.length > MAX_COLOURED.line || length + line.length > most) break
    length += line.length
  }
  return length
}

function Colours({ text, language, most }: Passage & { most: number }): ReactNode {
  const isServerPaint = useIsServerPaint()
  if (hasColours(text)) return <Ansi text={text} />
  const runs = findPatchRuns(text, language === 'diff')
  if (runs) return <Patch runs={runs} />
  if (language === null || isServerPaint) return text
  const length = colouredLength(text, most)
  if (length === 0) return text
  return (
    <Suspense fallback={text}>
      <ColouredCode text={text.slice(0, length)} language={language} />
      {text.slice(length)}
    </Suspense>
  )
}

/** Text in the colours of its terminal codes, of the patches in it, or else of its language. Put it in a `pre`. */
export function Syntax({ text, language }: Passage): ReactNode {
  const passages = language === 'bash' ? passagesOfCommand(text) : [{ text, language }]
  let left = MAX_COLOURED.characters
  const drawn: ReactNode[] = []
  for (const [index, passage] of passages.slice(0, MAX_COLOURED.passages).entries()) {
    drawn.push(<Colours key={index} {...passage} most={Math.max(left, 0)} />)
    left -= passage.text.length
  }
  return (
    <>
      {drawn}
      {joined(passages.slice(MAX_COLOURED.passages))}
    </>
  )
}
