import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react'
import { Button } from '@/components/ui/button'
import { criterionField } from '@/lib/domain/reviews/submission'
import type { Criterion } from '@/lib/domain/scoring/rubric'
import { KeyHint } from '../key-hint'
import { isWithin, leaveField, usePageKeys } from '../use-page-keys'
import { Citations } from './citations'
import { CriterionField } from './criterion-field'
import { type Draft, toggleCitation } from './draft'
import { cursorAt, SCORE_KEY, typeScore } from './score-typing'
import { FeedbackField, ReasonField } from './text-fields'

interface RubricFormProps {
  criteria: readonly Criterion[]
  isCorrection: boolean
  draft: Draft
  onChange: (draft: Draft) => void
  /** What stands in the way of submitting the draft, by field. */
  problems: Record<string, string>
  /** Null when the grade can no longer be saved. */
  onSubmit: (() => void) | null
  onShowRecord: (sequence: number) => void
  /** More buttons, beside Submit. */
  children: ReactNode
}

export function RubricForm(props: RubricFormProps): ReactNode {
  const { criteria, isCorrection, draft, problems, onChange, onSubmit } = props
  const fields = criteria.map(({ name }) => criterionField(name))
  const firstAtFault = fields.findIndex((field) => field in problems)
  const [cursor, setCursor] = useState(cursorAt(Math.max(firstAtFault, 0)))
  const [wasTried, setTried] = useState(false)
  const feedback = useRef<HTMLTextAreaElement>(null)
  const reason = useRef<HTMLInputElement>(null)
  const errors = wasTried ? problems : {}

  function setScore(at: number, text: string): void {
    onChange({
      ...draft,
      scores: criteria.map((_, index) => (index === at ? text : (draft.scores[index] ?? ''))),
    })
  }

  function moveTo(at: number): void {
    setCursor(cursorAt(Math.min(Math.max(at, 0), criteria.length - 1)))
  }

  /** Submits, or goes to what is still needed. Only what was passed over counts as a fault. */
  function proceed(byKey: boolean): void {
    if (Object.keys(problems).length === 0) return onSubmit?.()
    if (firstAtFault >= 0) {
      if (!byKey || firstAtFault <= cursor.at) setTried(true)
      leaveField()
      return moveTo(firstAtFault)
    }
    const field = 'reason' in problems ? reason.current : feedback.current
    if (!byKey || field !== reason.current || field === document.activeElement) setTried(true)
    field?.focus()
  }

  function type(key: string): void {
    const next = typeScore(criteria, cursor, key)
    setCursor(next)
    setScore(next.typed.at, next.typed.text)
  }

  function erase(): void {
    const at = draft.scores[cursor.at] ? cursor.at : Math.max(cursor.at - 1, 0)
    moveTo(at)
    setScore(at, '')
  }

  usePageKeys((event) => {
    const { key } = event
    if (SCORE_KEY.test(key)) return () => type(key)
    if (key === 'Backspace') return erase
    if (key === 'f') return () => feedback.current?.focus()
    if (key === 'Enter' && !isWithin(event, 'a, button, summary')) return () => proceed(true)
    if (criteria.length === 1 || isWithin(event, 'input')) return undefined
    if (key === 'ArrowDown') return () => moveTo(cursor.at + 1)
    return key === 'ArrowUp' ? () => moveTo(cursor.at - 1) : undefined
  })

  function onFieldKey(event: KeyboardEvent): void {
    const { key, target, ctrlKey, metaKey, repeat, nativeEvent } = event
    if (nativeEvent.isComposing) return
    if (key === 'Escape') {
      event.preventDefault()
      leaveField()
    } else if (key === 'Enter' && (ctrlKey || metaKey || target instanceof HTMLInputElement)) {
      event.preventDefault()
      if (!repeat) proceed(true)
    }
  }

  return (
    <form onKeyDown={onFieldKey} onSubmit={(event) => event.preventDefault()}>
      <div className="divide-y border-b">
        {criteria.map((criterion, index) => {
          const value = draft.scores[index] ?? ''
          const field = criterionField(criterion.name)
          const isBeingTyped = cursor.typed?.at === index && cursor.typed.open
          return (
            <CriterionField
              key={criterion.name}
              criterion={criterion}
              value={value}
              error={errors[field] ?? (value && !isBeingTyped ? problems[field] : undefined)}
              isCurrent={index === cursor.at}
              onFocus={() => moveTo(index)}
              onChange={(text) => setScore(index, text)}
            />
          )
        })}
      </div>
      <p aria-live="polite" className="sr-only">
        {cursor.typed && `${criteria[cursor.typed.at]?.name}: ${cursor.typed.text}`}
      </p>
      <div className="grid grid-cols-1 gap-3 px-4 py-3">
        {isCorrection && (
          <ReasonField
            ref={reason}
            value={draft.reason}
            error={errors.reason}
            onChange={(text) => onChange({ ...draft, reason: text })}
          />
        )}
        <FeedbackField
          ref={feedback}
          value={draft.feedback}
          error={errors.feedback}
          onChange={(text) => onChange({ ...draft, feedback: text })}
        />
        <Citations
          citations={draft.citations}
          error={errors.citations}
          onShow={props.onShowRecord}
          onRemove={(sequence) => onChange(toggleCitation(draft, sequence))}
        />
      </div>
      <div className="bottom-0 flex gap-2 rounded-b-lg border-t bg-surface px-4 py-3 lg:sticky">
        {onSubmit && (
          <Button
            variant="primary"
            aria-keyshortcuts="Enter"
            // The second click of a double click would land on the next Trial.
            onClick={({ detail }) => detail > 1 || proceed(false)}
            className="flex-1"
          >
            {isCorrection ? 'Submit correction' : 'Submit review'} <KeyHint>Enter</KeyHint>
          </Button>
        )}
        {props.children}
      </div>
    </form>
  )
}
