import clsx from 'clsx'
import { ChevronLeft, ChevronRight, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { partsInUse, type TaskQuery, type TrialFilter } from '@/lib/domain/trial/filter'
import type { Answers } from '@/lib/page-api/answers'
import { countOf } from '@/lib/values/format'
import { VERDICT_LABELS } from '@/lib/viewing/labels'
import { MAX_QUERY_LENGTH } from '@/lib/viewing/search-query'
import { Chip, DisagreeChip, OrderPicker, Picker, TypedField } from '../job/filters/controls'
import { Button } from '../ui/button'
import { ANSWER_KEY, type AnswerColumn, keyOfColumn, labelColumn } from './columns'

export interface AnswersQuery extends Omit<TaskQuery, 'named'> {
  attempt?: number | null
  diff?: string | null
}

interface AnswerFiltersProps {
  answers: Answers
  columns: readonly AnswerColumn[]
  query: AnswersQuery
  onChange: (change: AnswersQuery) => void
}

/** For the parts of the filter that only the Trials tab has a control for. */
const PART_LABELS: Partial<Record<keyof TrialFilter, string>> = {
  agent: 'Agent',
  task: 'Task',
  verdict: 'Verdict',
  outcome: 'Outcome',
  stop: 'Stop reason',
  error: 'Error',
  failing: 'Fails',
  cause: 'One cause',
  label: 'Label',
  retried: 'Retried',
  awaiting: 'Awaiting review',
  partly_judged: 'Partly judged',
  min: 'Score from',
  max: 'Score up to',
}
const FAILURES = ['failed', 'error'] as const

function OtherParts({ query, onChange }: AnswerFiltersProps): ReactNode {
  const hasChip = FAILURES.some((verdict) => verdict === query.verdict)
  return partsInUse({ ...query, ...(hasChip && { verdict: null }) }).map(
    (part) =>
      PART_LABELS[part] && (
        <button
          key={part}
          type="button"
          aria-pressed
          onClick={() => onChange({ [part]: null })}
          className="field field-in-use flex max-w-60 items-center gap-1.5 px-2.5"
        >
          <span className="truncate">
            {PART_LABELS[part]} {query[part] !== true && part !== 'cause' && query[part]}
          </span>
          <X className="size-3 shrink-0" />
        </button>
      ),
  )
}

function AttemptStepper({
  answers: { attempts },
  query: { attempt },
  onChange,
}: AnswerFiltersProps): ReactNode {
  if (attempts < 2 && !attempt) return null
  const step = (to: number) => () => onChange({ attempt: to < 1 ? null : to })
  return (
    <div
      role="group"
      aria-label="Attempt"
      className={clsx('field flex items-center px-0', attempt && 'field-in-use')}
    >
      <Button
        variant="quiet"
        aria-label="Previous attempt"
        className="h-7.5!"
        disabled={!attempt}
        onClick={step((attempt ?? 0) - 1)}
      >
        <ChevronLeft className="size-4" />
      </Button>
      <span
        aria-live="polite"
        title={attempt ? undefined : 'Each cell shows its first attempt that matches the filter'}
        className="min-w-24 text-center whitespace-nowrap tabular-nums"
      >
        {attempt ? `Attempt ${attempt} of ${attempts}` : 'Any attempt'}
      </span>
      <Button
        variant="quiet"
        aria-label="Next attempt"
        className="h-7.5!"
        disabled={(attempt ?? 0) >= attempts}
        onClick={step((attempt ?? 0) + 1)}
      >
        <ChevronRight className="size-4" />
      </Button>
    </div>
  )
}

function DiffPicker({ answers, columns, query: { diff }, onChange }: AnswerFiltersProps): ReactNode {
  const hasKeys = diff === ANSWER_KEY || answers.items.some(({ key }) => key)
  if (!hasKeys && columns.length < 2) return null
  return (
    <select
      aria-label="Mark differences"
      value={diff ?? ''}
      onChange={({ target }) => onChange({ diff: target.value || null })}
      className={clsx('field field-sizing-content max-w-60 truncate', diff && 'field-in-use')}
    >
      <option value="">{diff ? 'Mark no differences' : 'Mark differences'}</option>
      {hasKeys && <option value={ANSWER_KEY}>Differences from the key</option>}
      {columns.length > 1 &&
        columns.map((column) => (
          <option key={keyOfColumn(column)} value={keyOfColumn(column)}>
            Differences from {labelColumn(column)}
          </option>
        ))}
    </select>
  )
}

export function AnswerFilters(props: AnswerFiltersProps): ReactNode {
  const { answers, columns, query, onChange } = props
  return (
    <div role="group" aria-label="Filters" className="flex flex-wrap items-center gap-1.5 px-4 py-2">
      <TypedField
        type="search"
        aria-label="Search Tasks, answers and feedback"
        placeholder="Search Tasks and answers"
        maxLength={MAX_QUERY_LENGTH}
        value={query.q}
        onChange={(q) => onChange({ q })}
        className="w-full sm:w-56"
      />
      {FAILURES.map((verdict) => (
        <Chip
          key={verdict}
          label={VERDICT_LABELS[verdict]}
          title={`Tasks on which a Trial ${verdict === 'failed' ? 'failed' : 'met an error'}`}
          count={answers.counts[verdict]}
          pressed={query.verdict === verdict}
          onChange={(pressed) => onChange({ verdict: pressed ? verdict : null })}
        />
      ))}
      <DisagreeChip count={answers.counts.disagree} filter={query} onChange={onChange} />
      <Picker label="tag" choices={answers.tags} value={query.tag} onChange={(tag) => onChange({ tag })} />
      <OtherParts {...props} />
      <OrderPicker order={query.order} agents={columns.length} onChange={(order) => onChange({ order })} />
      <DiffPicker {...props} />
      <AttemptStepper {...props} />
      <span role="status" className="ml-auto text-muted tabular-nums">
        {countOf(answers.total, 'Task')}
      </span>
    </div>
  )
}
