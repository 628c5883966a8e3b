import type { ReactNode } from 'react'
import { countOf, formatCount } from '@/lib/values/format'
import { splitDiff } from '@/lib/viewing/patches'
import { Code } from './blocks'

/** The files past this many are folded, so that the rest of the page stays in reach. */
const OPEN_FILES = 3

function LineCounts({ added, removed }: { added: number; removed: number }): ReactNode {
  return (
    <span className="shrink-0 font-sans tabular-nums">
      <span className="text-good">+{formatCount(added)}</span>{' '}
      <span className="text-bad">−{formatCount(removed)}</span>
    </span>
  )
}

/** What an Agent changed in its files, a file at a time. */
export function FileChanges({ diff }: { diff: string }): ReactNode {
  const { files, notes } = splitDiff(diff)
  if (diff === '') return <p className="text-muted">The Agent changed no file.</p>
  const drawn = files.map(({ path, kind, hunks, ...counts }, index) => (
    <details key={index} open={index < OPEN_FILES} className="rounded-md bg-sunken">
      <summary className="cursor-pointer px-3 py-1.5 text-xs">
        <span className="font-mono font-medium wrap-anywhere">{path}</span>{' '}
        {kind !== 'edited' && <span className="text-muted">{kind}</span>} <LineCounts {...counts} />
      </summary>
      {hunks && (
        <div className="px-3 pb-2">
          <Code text={hunks} language="diff" />
        </div>
      )}
    </details>
  ))
  return (
    <div className="space-y-1.5">
      {drawn.slice(0, OPEN_FILES * 2)}
      {files.length > OPEN_FILES * 2 && (
        <details className="space-y-1.5">
          <summary className="cursor-pointer text-xs font-medium text-muted">
            {countOf(files.length - OPEN_FILES * 2, 'more file')}
          </summary>
          {drawn.slice(OPEN_FILES * 2)}
        </details>
      )}
      {notes.map((note) => (
        <p key={note} className="text-xs wrap-anywhere text-muted">
          {note}
        </p>
      ))}
    </div>
  )
}
