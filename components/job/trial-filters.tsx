import clsx from 'clsx'
import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { VERDICTS } from '@/lib/domain/assessment'
import { STOP_REASONS } from '@/lib/domain/execution'
import { countOf } from '@/lib/domain/format'
import { VERDICT_LABELS } from '@/lib/domain/labels'
import type { TrialFilter } from '@/lib/domain/trial-filter'
import { countVerdict } from '@/lib/results/job-totals'
import type { JobSummary } from '@/lib/store/jobs/get-job'

function Chip({
  pressed,
  onClick,
  children,
}: {
  pressed: boolean
  onClick: () => void
  children: ReactNode
}): ReactNode {
  return (
    <button
      type="button"
      aria-pressed={pressed}
      onClick={onClick}
      className={clsx(
        'flex h-8 items-center gap-1 rounded-md border px-2.5',
        pressed ? 'border-accent bg-accent-soft text-accent' : 'hover:bg-sunken',
      )}
    >
      {children}
      {pressed && <X className="size-3" />}
    </button>
  )
}

interface ChoiceProps<Value extends string> {
  label: string
  options: readonly Value[]
  value: Value | null | undefined
  onChange: (value: Value | null) => void
}

function Choice<Value extends string>({ label, options, value, onChange }: ChoiceProps<Value>): ReactNode {
  if (options.length < 2 && !value) return null
  return (
    <select
      aria-label={label}
      value={value ?? ''}
      onChange={({ target }) => onChange(options.find((option) => option === target.value) ?? null)}
      className="field max-w-56 border-line"
    >
      <option value="">Any {label}</option>
      {options.map((option) => (
        <option key={option} value={option}>
          {option}
        </option>
      ))}
    </select>
  )
}

interface TrialFiltersProps {
  job: JobSummary
  filter: TrialFilter
  matches: number
  onChange: (change: TrialFilter) => void
}

export function TrialFilters({ job: { totals }, filter, matches, onChange }: TrialFiltersProps): ReactNode {
  const verdicts = VERDICTS.filter(
    (verdict) => verdict === filter.verdict || countVerdict(totals, verdict) > 0,
  )
  const stops = STOP_REASONS.filter(
    (stop) => stop === filter.stop || totals.agents.some((agent) => agent.stop_reasons[stop]),
  )
  return (
    <div role="group" aria-label="Filters" className="flex flex-wrap items-center gap-1.5 px-4 pt-3 pb-1">
      {verdicts.map((verdict) => (
        <Chip
          key={verdict}
          pressed={filter.verdict === verdict}
          onClick={() => onChange({ verdict: filter.verdict === verdict ? null : verdict })}
        >
          {VERDICT_LABELS[verdict]}
        </Chip>
      ))}
      <Chip
        pressed={Boolean(filter.retried)}
        onClick={() => onChange({ retried: filter.retried ? null : true })}
      >
        Retried
      </Chip>
      <Choice
        label="Agent"
        options={totals.agents.map(({ name }) => name)}
        value={filter.agent}
        onChange={(agent) => onChange({ agent })}
      />
      <Choice
        label="stop reason"
        options={stops}
        value={filter.stop}
        onChange={(stop) => onChange({ stop })}
      />
      {filter.task && (
        <Chip pressed onClick={() => onChange({ task: null })}>
          Task: {filter.task}
        </Chip>
      )}
      <span role="status" className="ml-auto text-muted tabular-nums">
        {countOf(matches, 'Trial')}
      </span>
    </div>
  )
}
