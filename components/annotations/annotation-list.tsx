import clsx from 'clsx'
import { Check, MessageSquareText, Tag as TagIcon, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { AnnotationEdit } from '@/lib/domain/annotations/edit'
import type { LabelReport, NoteReport, TrialAnnotations } from '@/lib/results/schemas/annotations'
import { describeAuthor } from '@/lib/results/label-words'
import { PlainText } from '../content/blocks'
import { KeyHint } from '../review/key-hint'
import { Button } from '../ui/button'

/** A record of the Trial. Without an execution, it is of the last. */
export interface RecordPlace {
  sequence: number
  execution_id: number | null
}

interface Actions {
  /** Without it, no record is linked to. */
  onCite?: (place: RecordPlace) => void
  /** Without it, nothing can be changed. */
  onEdit?: (edit: AnnotationEdit) => void
  onRemoveNote?: (note: NoteReport) => void
  /** The id of the model's label that the keys confirm or reject. */
  keyedId?: string
}

const ICON = 'mt-1 size-3.5 shrink-0 text-muted'

function RecordButton({ onCite, ...place }: RecordPlace & Pick<Actions, 'onCite'>): ReactNode {
  return (
    <button
      type="button"
      aria-label={`Go to record ${place.sequence}`}
      disabled={!onCite}
      onClick={() => onCite?.(place)}
      className="link h-6 min-w-6"
    >
      #{place.sequence}
    </button>
  )
}

function Byline({
  of,
  onCite,
  children,
}: { of: LabelReport | NoteReport; children: ReactNode } & Actions): ReactNode {
  const { sequence, execution_id } = of
  return (
    <span className="text-xs text-muted">
      {children}
      {sequence !== null && onCite && (
        <>
          , on <RecordButton sequence={sequence} execution_id={execution_id} onCite={onCite} />
        </>
      )}
    </span>
  )
}

function RemoveButton({ what, onRemove }: { what: string; onRemove: () => void }): ReactNode {
  return (
    <button
      type="button"
      aria-label={`Remove ${what}`}
      title="Remove"
      onClick={onRemove}
      className="-mr-1.5 self-start rounded p-1.5 text-muted hover:text-bad"
    >
      <X className="size-3" />
    </button>
  )
}

interface LabelProps extends Actions {
  label: LabelReport
  isRejected: boolean
}

function CheckButtons({
  label: { id, name, checked_by },
  isRejected,
  keyedId,
  onEdit,
}: LabelProps): ReactNode {
  const checks = [
    { action: 'confirm', word: 'Confirm', key: 'y', Icon: Check, isDone: Boolean(checked_by) && !isRejected },
    { action: 'reject', word: 'Reject', key: 'x', Icon: X, isDone: isRejected },
  ] as const
  return (
    <div className="flex flex-wrap items-center gap-1.5 text-xs">
      {checked_by && (
        <span className="font-medium">
          {isRejected ? 'Rejected' : 'Confirmed'} by {checked_by}
        </span>
      )}
      {checks.map(
        ({ action, word, key, Icon, isDone }) =>
          onEdit &&
          !isDone && (
            <Button
              key={action}
              variant={checked_by ? 'quiet' : 'plain'}
              aria-label={`${word} ${name}`}
              aria-keyshortcuts={id === keyedId ? key : undefined}
              onClick={() => onEdit({ action, labels: [name] })}
              className="h-7!"
            >
              <Icon className="size-3" />
              {word}
              {id === keyedId && <KeyHint>{key}</KeyHint>}
            </Button>
          ),
      )}
    </div>
  )
}

function LabelItem(props: LabelProps): ReactNode {
  const { label, isRejected, onCite, onEdit } = props
  const { id, name, by_kind, reason, citations = [], execution_id } = label
  return (
    <li className="flex gap-2">
      <TagIcon aria-hidden className={ICON} />
      <div className="min-w-0 flex-1 space-y-1 wrap-anywhere">
        <p>
          <span className={clsx('mr-1 font-medium', isRejected && 'text-muted line-through')}>{name}</span>{' '}
          <Byline of={label} onCite={onCite}>
            {describeAuthor(label)}
          </Byline>
        </p>
        {reason && <PlainText text={reason} lines={4} />}
        {citations.map(({ sequence, quote }, index) => (
          <p key={index} className="line-clamp-4 border-l-2 pl-2 text-xs text-muted">
            <RecordButton sequence={sequence} execution_id={execution_id} onCite={onCite} />{' '}
            {quote && `“${quote}”`}
          </p>
        ))}
        {by_kind === 'model' && <CheckButtons {...props} />}
      </div>
      {/* A model's label is rejected instead, so that the count of its errors stays true. */}
      {by_kind !== 'model' && onEdit && (
        <RemoveButton what={`the label ${name}`} onRemove={() => onEdit({ action: 'remove', ids: [id] })} />
      )}
    </li>
  )
}

function NoteItem({ note, onCite, onRemoveNote }: { note: NoteReport } & Actions): ReactNode {
  return (
    <li className="flex gap-2">
      <MessageSquareText aria-hidden className={ICON} />
      <div className="min-w-0 flex-1 wrap-anywhere">
        <PlainText text={note.text} lines={4} />
        <Byline of={note} onCite={onCite}>
          by {note.by}
        </Byline>
      </div>
      {onRemoveNote && <RemoveButton what={`the note by ${note.by}`} onRemove={() => onRemoveNote(note)} />}
    </li>
  )
}

interface AnnotationListProps extends Actions {
  annotations: TrialAnnotations
  className?: string
}

/** Draws nothing where there are none. */
export function AnnotationList({ annotations, className, ...actions }: AnnotationListProps): ReactNode {
  const { labels, rejected_labels, notes } = annotations
  if (labels.length + rejected_labels.length + notes.length === 0) return null
  return (
    <ul className={clsx('space-y-2', className)}>
      {[...labels, ...rejected_labels].map((label) => (
        <LabelItem key={label.id} label={label} isRejected={rejected_labels.includes(label)} {...actions} />
      ))}
      {notes.map((note) => (
        <NoteItem key={note.id} note={note} {...actions} />
      ))}
    </ul>
  )
}
