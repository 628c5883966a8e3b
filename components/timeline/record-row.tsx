'use client'

import clsx from 'clsx'
import { Braces } from 'lucide-react'
import { memo, type ReactNode, use, useState } from 'react'
import { AnnotateButton, RecordAnnotations } from '@/components/annotations/record-annotations'
import { Json, PlainText } from '@/components/content/blocks'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { formatBytes } from '@/lib/values/format'
import { asAgentSaw, type TimelineEntry } from '@/lib/viewing/timeline'
import { CiteButton } from './cite-button'
import { DeliveryLabel } from './delivery-label'
import { LABEL } from './field'
import { MessageField } from './message'
import { ModelCall } from './model-call'
import { FocusRecord } from './record-link'
import { Nested, SubagentHeading } from './subagent'
import { TimelineContext } from './timeline-context'
import { isOnlyError, Transition } from './transition'
import { TurnHeading } from './turn-heading'
import { ESTIMATED_ROW_PX } from './virtual-records'

/** Laying out more text than this would freeze the page, so it opens in a tab of its own. */
const MAX_INLINE_BYTES = 1_000_000

interface RecordRowProps {
  entry: TimelineEntry
  /** Absent, with `onLoadWhole`, where the rest of a record that was cut is out of reach. */
  wholeUrl?: string
  focused: boolean
  onFocus?: (sequence: number) => void
  onLoadWhole?: () => void
}

/** Not drawn again each time that the list scrolls or measures a row. */
const RecordFields = memo(function RecordFields({ entry }: { entry: TimelineEntry }): ReactNode {
  const { record, unseen_messages } = entry
  if (record.kind === 'model.call') return <ModelCall call={record} unseen={unseen_messages} />
  if (record.kind === 'message')
    return <MessageField message={{ role: record.role, content: record.content }} audience="transcript" />
  return <Transition record={record} place={entry} />
})

function RecordError({ entry: { record, delivery } }: { entry: TimelineEntry }): ReactNode {
  if (record.error === null) return null
  const isObserved = record.kind === 'environment.step' || record.kind === 'environment.reset'
  return (
    <Notice tone="warning">
      <p className="flex flex-wrap items-baseline gap-x-2 @max-md:pr-8">
        <span className="font-medium">
          {record.kind === 'model.call' ? 'The model call failed' : 'Error'}
        </span>
        {delivery && isObserved && isOnlyError(record) && (
          <span className={LABEL}>
            <DeliveryLabel delivery={delivery} />
          </span>
        )}
      </p>
      <PlainText text={record.error} />
    </Notice>
  )
}

function CutNote({ entry: { cut_fields, bytes }, wholeUrl, onLoadWhole }: RecordRowProps): ReactNode {
  return (
    <p className="pl-6 text-xs text-muted">
      Only the start of <code>{cut_fields.join(', ')}</code> is here.{' '}
      {!wholeUrl ? (
        `The whole record has ${formatBytes(bytes)}.`
      ) : bytes > MAX_INLINE_BYTES ? (
        <a href={wholeUrl} target="_blank" rel="noreferrer" className="link">
          Open the whole record ({formatBytes(bytes)})
        </a>
      ) : (
        <button type="button" onClick={onLoadWhole} className="link">
          Load the whole record ({formatBytes(bytes)})
        </button>
      )}
    </p>
  )
}

function Row(props: RecordRowProps): ReactNode {
  const { entry, focused, onFocus } = props
  const { agentView } = use(TimelineContext)
  const { record } = entry
  const [showsJson, setShowsJson] = useState(false)
  // A request is read apart when it is opened, so its cut matters only where its messages are drawn here.
  const drawsMessages = showsJson || entry.unseen_messages.length > 0
  const isCutInSight = entry.cut_fields.some((field) => field !== 'messages' || drawsMessages)
  return (
    <article
      aria-label={`Record ${record.sequence}`}
      aria-current={focused || undefined}
      className={clsx(
        'group @container px-3 sm:px-4',
        entry.opens_turn && record.sequence > 1 && 'mt-2 border-t pt-1',
        focused && 'bg-accent-soft/40 shadow-[inset_2px_0_var(--color-accent)]',
      )}
    >
      <Nested depth={entry.depth}>
        <SubagentHeading entry={entry} />
        <TurnHeading entry={entry} />
        <div className="relative flex items-start gap-1">
          <div className="min-w-0 flex-1 space-y-2">
            <RecordFields entry={entry} />
            <RecordError entry={entry} />
            {showsJson && !agentView && <Json value={record} lines={40} />}
            {isCutInSight && <CutNote {...props} />}
            {!agentView && <RecordAnnotations sequence={record.sequence} />}
          </div>
          <div className="-mt-0.5 -mr-2 flex min-w-7 flex-col items-center text-[11px] text-muted @max-md:absolute @max-md:right-0 @max-md:flex-row-reverse">
            <button
              type="button"
              aria-label={`Link to record ${record.sequence}`}
              title="Select this record, so that the page's address leads to it"
              disabled={!onFocus}
              onClick={() => onFocus?.(record.sequence)}
              className="h-6 min-w-6 tabular-nums enabled:hover:text-accent"
            >
              #{record.sequence}
            </button>
            <AnnotateButton sequence={record.sequence} />
            <CiteButton sequence={record.sequence} />
            <button
              type="button"
              aria-label={`Record ${record.sequence} as JSON`}
              title="Show the record as JSON"
              hidden={agentView}
              aria-pressed={showsJson}
              onClick={() => setShowsJson(!showsJson)}
              className="p-1.5 group-hover:opacity-100 hover:text-accent focus-visible:opacity-100 aria-pressed:text-accent aria-pressed:opacity-100 pointer-fine:opacity-0"
            >
              <Braces className="size-3" />
            </button>
          </div>
        </div>
      </Nested>
    </article>
  )
}

export function RecordRow({ entry, ...props }: RecordRowProps): ReactNode {
  const { agentView } = use(TimelineContext)
  return (
    <FocusRecord value={props.onFocus}>
      <Row {...props} entry={agentView ? asAgentSaw(entry) : entry} />
    </FocusRecord>
  )
}

interface PendingRecordProps {
  sequence: number
  failed: boolean
  onRetry: () => void
}

export function PendingRecord({ sequence, failed, onRetry }: PendingRecordProps): ReactNode {
  return (
    <div aria-busy={!failed} style={{ height: ESTIMATED_ROW_PX }} className="px-4 py-2">
      {failed ? (
        <p className="flex h-full items-center justify-center gap-3 text-muted">
          Record {sequence} could not be read. <Button onClick={onRetry}>Try again</Button>
        </p>
      ) : (
        <div className="h-full rounded-md bg-sunken/60" />
      )}
    </div>
  )
}
