import clsx from 'clsx'
import type { ReactNode } from 'react'
import type { ComparisonQuery } from '@/lib/results/compare/comparison'
import { baselineOf } from '@/lib/results/compare/pair'
import { labelAgent } from '@/lib/results/compare/sentence'
import type { BenchmarkWithChoices, OverviewWithChoices } from '@/lib/page-api/answers'

interface Option {
  value: string
  label: string
}

interface ChoiceProps {
  label: string
  options: readonly Option[]
  value: string
  narrows?: boolean
  onChange: (value: string | null) => void
}

function Choice({ label, options, value, narrows, onChange }: ChoiceProps): ReactNode {
  return (
    <label className="flex max-w-full items-center gap-2">
      <span className="shrink-0 text-muted">{label}</span>
      <select
        value={value}
        onChange={({ target }) => onChange(target.value || null)}
        className={clsx('field field-sizing-content max-w-md min-w-0 truncate', narrows && 'field-in-use')}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
    </label>
  )
}

interface SliceProps extends Pick<ChoiceProps, 'label' | 'onChange'> {
  names: readonly string[]
  chosen: string | null | undefined
}

function Slice({ names, chosen, ...props }: SliceProps): ReactNode {
  if (names.length === 0 && !chosen) return null
  const listed = chosen && !names.includes(chosen) ? [chosen, ...names] : names
  const options = [{ value: '', label: 'All' }, ...listed.map((name) => ({ value: name, label: name }))]
  return <Choice {...props} options={options} value={chosen ?? ''} narrows={Boolean(chosen)} />
}

interface ControlsProps {
  overview: OverviewWithChoices
  benchmark: BenchmarkWithChoices
  /** As the address has it, which may be ahead of the overview. */
  query: ComparisonQuery
  onChange: (change: ComparisonQuery) => void
}

function BaselineChoice({ overview, benchmark, query, onChange }: ControlsProps): ReactNode {
  const { agents, job_ids, shares_agent } = benchmark
  if (agents.length < 2) return null
  const wholeJobs = overview.jobs
    .filter(({ id }) => shares_agent && agents.length > job_ids.length && job_ids.includes(id))
    .map(({ id, short_label }) => ({ value: id, label: `${short_label} (each Agent)` }))
  const options = [...wholeJobs, ...agents.map((agent) => ({ value: agent.key, label: labelAgent(agent) }))]
  const applied = baselineOf(benchmark)
  return (
    <Choice
      label="Baseline"
      options={applied ? options : [{ value: '', label: 'None on this Benchmark' }, ...options]}
      value={options.find(({ value }) => value === query.baseline)?.value ?? applied ?? ''}
      onChange={(baseline) => onChange({ baseline })}
    />
  )
}

export function ComparisonControls(props: ControlsProps): ReactNode {
  const { overview, benchmark, query, onChange } = props
  const { tags, verifiers } = overview.slices
  const isByName = query.match === 'name'
  return (
    <div
      role="group"
      aria-label="Comparison"
      className="flex min-w-0 flex-wrap items-center gap-x-5 gap-y-2 empty:hidden"
    >
      <BaselineChoice {...props} />
      <Slice label="Task tag" names={tags} chosen={query.tag} onChange={(tag) => onChange({ tag })} />
      <Slice
        label="Verifier"
        names={verifiers.length > 1 ? verifiers : []}
        chosen={query.verifier}
        onChange={(verifier) => onChange({ verifier })}
      />
      {(isByName || benchmark.changed_count > 0 || overview.names_join_benchmarks) && (
        <Choice
          label="Match Tasks"
          options={[
            { value: '', label: 'that are identical' },
            { value: 'name', label: 'by name' },
          ]}
          value={isByName ? 'name' : ''}
          narrows={isByName}
          onChange={(value) => onChange({ match: value ? 'name' : null })}
        />
      )}
    </div>
  )
}
