import type { ReactNode } from 'react'
import { formatBytes } from '@/lib/values/format'
import type { Cut } from '@/lib/viewing/cut'

export function CutNotes({ of: { cut_fields = [] } }: { of: Cut<object> }): ReactNode {
  return cut_fields.map(({ label, bytes, url }) => (
    <p key={url} className="text-xs text-muted">
      Only the start of the {label} is on this page.{' '}
      <a href={url} target="_blank" rel="noreferrer" className="link">
        Open the whole {label} ({formatBytes(bytes)})
      </a>
    </p>
  ))
}
