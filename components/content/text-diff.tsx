'use client'

import { lazy, type ReactNode, Suspense } from 'react'
import { useIsServerPaint } from '@/components/ui/use-is-server-paint'
import { PlainText, Terminal } from './blocks'
import type { TextDiffProps } from './compared-text'

const ComparedText = lazy(async () => ({ default: (await import('./compared-text')).ComparedText }))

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
