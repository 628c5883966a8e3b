'use client'

import { lazy, type ReactNode, Suspense } from 'react'
import { useIsServerPaint } from '@/components/ui/use-is-server-paint'
import type { Change, ChangedLine } from '@/lib/viewing/changed-line'
import { PlainText, Terminal } from './blocks'
import { ChangedLines } from './changed-lines'
import type { TextDiffProps } from './compared-text'
import { toReadable } from './text'

/** During an outage the library cannot be fetched, and the two texts stand one above the other. */
function Uncompared({ before, after }: TextDiffProps): ReactNode {
  const linesOf = (text: string, change: Change): ChangedLine[] =>
    toReadable(text)
      .split('\n')
      .map((line) => ({ change, text: line }))
  return <ChangedLines lines={[...linesOf(before, 'removed'), ...linesOf(after, 'added')]} />
}

const ComparedText = lazy(() =>
  import('./compared-text').then(
    (loaded) => ({ default: loaded.ComparedText }),
    () => ({ default: Uncompared }),
  ),
)

/**
 * Marks what `after` removes from `before` and adds to it: struck through and underlined, or signed − and +.
 * The browser compares them, and shows `after` alone until the library for that has come.
 */
export function TextDiff(props: TextDiffProps): ReactNode {
  const Text = props.by === 'lines' ? Terminal : PlainText
  const unmarked = <Text text={props.after} />
  if (useIsServerPaint() || props.before === props.after) return unmarked
  return (
    <Suspense fallback={unmarked}>
      <ComparedText {...props} />
    </Suspense>
  )
}
