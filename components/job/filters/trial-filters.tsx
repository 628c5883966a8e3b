import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { VERDICTS } from '@/lib/domain/scoring/verdict'
import { isFiltered, NO_FILTER, type TrialFilter } from '@/lib/domain/trial/filter'
import type { FilterChoices } from '@/lib/page-api/answers'
import { countOf, oneLine } from '@/lib/values/format'
import { OUTCOME_LABELS, STATUS_LABELS, STOP_REASON_LABELS, VERDICT_LABELS } from '@/lib/viewing/labels'
import { MAX_QUERY_LENGTH } from '@/lib/viewing/search-query'
import { Chip, DisagreeChip, Picker, TypedField } from './controls'

const CAUSE_LABEL_LENGTH = 44
const ROW = 'flex flex-wrap items-center gap-1.5'

interface FilterProps {
  filter: TrialFilter
  choices: FilterChoices
  /** Of the cause that the filter names, if the Job has it. */
  causeLabel: string | null
  /** Of each Task's input, by its name. */
  starts: Map<string, string>
  onChange: (change: TrialFilter) => void
}

function Chips({
  filter,
  choices,
  causeLabel,
  onChange,
  matches,
}: FilterProps & { matches: number }): ReactNode {
  return (
    <>
      {VERDICTS.map((verdict) => (
        <Chip
          key={verdict}
          label={VERDICT_LABELS[verdict]}
          count={choices.verdict.find(({ value }) => value === verdict)?.count ?? 0}
          pressed={filter.verdict === verdict}
          onChange={(pressed) => onChange({ verdict: pressed ? verdict : null })}
        />
      ))}
      <Chip
        label={STATUS_LABELS.awaiting_review}
        count={choices.awaiting}
        pressed={Boolean(filter.awaiting)}
        onChange={(pressed) => onChange({ awaiting: pressed || null })}
      />
      <Chip
        label="Retried"
        count={choices.retried}
        pressed={Boolean(filter.retried)}
        onChange={(pressed) => onChange({ retried: pressed || null })}
      />
      {filter.partly_judged && (
        <Chip
          label="Partly judged"
          count={matches}
          pressed
          onChange={() => onChange({ partly_judged: null })}
        />
      )}
      {filter.cause && (
        <Chip
          label={oneLine(causeLabel ?? 'A cause that this Job does not have', CAUSE_LABEL_LENGTH)}
          title={causeLabel ?? undefined}
          count={matches}
          pressed
          onChange={() => onChange({ cause: null })}
        />
      )}
      <DisagreeChip filter={filter} onChange={onChange} />
    </>
  )
}

function Pickers({ filter, choices, starts, onChange }: FilterProps): ReactNode {
  return (
    <>
      <Picker
        label="Agent"
        fewest={2}
        choices={choices.agent}
        value={filter.agent}
        onChange={(agent) => onChange({ agent })}
      />
      <Picker
        label="Task"
        fewest={2}
        choices={choices.task}
        labelOf={(name) => [name, starts.get(name)].filter(Boolean).join(' · ')}
        value={filter.task}
        onChange={(task) => onChange({ task })}
      />
      <Picker label="tag" choices={choices.tag} value={filter.tag} onChange={(tag) => onChange({ tag })} />
      <Picker
        label="label"
        choices={choices.label}
        value={filter.label}
        onChange={(label) => onChange({ label })}
      />
      <Picker
        label="failing Verifier"
        choices={choices.failing}
        labelOf={(name) => `Fails ${name}`}
        value={filter.failing}
        onChange={(failing) => onChange({ failing })}
      />
      <Picker
        label="outcome"
        fewest={2}
        choices={choices.outcome}
        labelOf={(outcome) => OUTCOME_LABELS[outcome]}
        value={filter.outcome}
        onChange={(outcome) => onChange({ outcome })}
      />
      <Picker
        label="stop reason"
        choices={choices.stop}
        labelOf={(stop) => STOP_REASON_LABELS[stop]}
        value={filter.stop}
        onChange={(stop) => onChange({ stop })}
      />
      <Picker
        label="error"
        choices={choices.error}
        value={filter.error}
        onChange={(error) => onChange({ error })}
      />
    </>
  )
}

function ScoreRange({ filter, onChange }: FilterProps): ReactNode {
  const bound = (key: 'min' | 'max', label: string): ReactNode => (
    <TypedField
      type="number"
      step="any"
      aria-label={label}
      placeholder={key}
      value={filter[key]}
      onChange={(text) => onChange({ [key]: text === null ? null : Number(text) })}
      className="w-18 text-ink"
    />
  )
  return (
    <span className="flex items-center gap-1.5 px-1 text-muted">
      Score {bound('min', 'Lowest score')} to {bound('max', 'Highest score')}
    </span>
  )
}

interface TrialFiltersProps extends FilterProps {
  matches: number
  /** What can be done with the matches. */
  children: ReactNode
}

export function TrialFilters({ matches, children, ...props }: TrialFiltersProps): ReactNode {
  const { filter, onChange } = props
  return (
    <div role="group" aria-label="Filters" className="space-y-1.5 px-4 pt-2">
      <div className={ROW}>
        <TypedField
          type="search"
          aria-label="Search Tasks and transcripts"
          placeholder="Search transcripts and feedback"
          maxLength={MAX_QUERY_LENGTH}
          value={filter.q}
          onChange={(q) => onChange({ q })}
          className="w-full sm:w-72"
        />
        <Chips {...props} matches={matches} />
      </div>
      <div className={ROW}>
        <Pickers {...props} />
        <ScoreRange {...props} />
        <span className="ml-auto flex flex-wrap items-center justify-end gap-1">
          {isFiltered(filter) && (
            <Button variant="quiet" onClick={() => onChange(NO_FILTER)}>
              Clear filters
            </Button>
          )}
          <span role="status" className="text-muted tabular-nums">
            {countOf(matches, 'Trial')}
          </span>
          {matches > 0 && children}
        </span>
      </div>
    </div>
  )
}
