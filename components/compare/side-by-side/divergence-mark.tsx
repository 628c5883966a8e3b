import clsx from 'clsx'
import { Split } from 'lucide-react'
import type { ReactNode } from 'react'
import { toReadable } from '@/components/content/text'
import { describePlace, type DifferingLine } from '@/lib/viewing/first-difference'
import type { MoveKind } from '@/lib/viewing/moves'
import { MOVE_NAMES } from './describe-contrast'

/** A terminal code or a carriage return may be the whole difference, so none is dropped. */
function spellOut(text: string): string {
  return toReadable(text.replaceAll('\x1b', '␛'))
}

function Lines({ line: { number, above, parts, below } }: { line: DifferingLine }): ReactNode {
  const differing = parts ? (
    <>
      {spellOut(parts.before)}
      {parts.changed && (
        <mark className="rounded-xs bg-warn/25 font-semibold text-ink">{spellOut(parts.changed)}</mark>
      )}
      {spellOut(parts.after)}
    </>
  ) : (
    <span className="font-sans text-muted italic">Not in this one</span>
  )
  return (
    <div className="mb-1 rounded-md border bg-surface py-1 font-mono text-xs/4.5">
      {[...above.map(spellOut), differing, ...below.map(spellOut)].map((text, index) => (
        <div
          key={index}
          aria-current={index === above.length || undefined}
          className={clsx('flex gap-2 px-2', index === above.length ? 'bg-warn-soft' : 'text-muted')}
        >
          <span aria-hidden className="w-2 shrink-0 font-semibold">
            {index === above.length && '›'}
          </span>
          {number !== null && (
            <span className="min-w-[2ch] shrink-0 text-right">{number - above.length + index}</span>
          )}
          <span className="min-w-0 wrap-anywhere whitespace-pre-wrap">{text}</span>
        </div>
      ))}
    </div>
  )
}

interface DivergenceMarkProps {
  by: MoveKind
  /** This is the first difference, and not a further one. */
  isMain: boolean
  line: DifferingLine | null
}

/** Stands above a record that differs, and shows the line where a long text hides it. */
export function DivergenceMark({ by, isMain, line }: DivergenceMarkProps): ReactNode {
  const place = [MOVE_NAMES[by], line && describePlace(line)].filter(Boolean).join(', ')
  return (
    <div className="space-y-1 bg-accent-soft px-3 py-1 sm:px-4">
      <p className="flex items-center gap-1.5 text-xs text-accent">
        <Split className="size-3.5 shrink-0" />
        <span className="shrink-0 font-semibold">{isMain ? 'First difference' : 'Another difference'}</span>
        <span className="truncate">{place}</span>
      </p>
      {line && <Lines line={line} />}
    </div>
  )
}
