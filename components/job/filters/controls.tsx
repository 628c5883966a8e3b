'use client'

import clsx from 'clsx'
import { X } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { TASK_ORDERS, type TaskOrder, type TrialFilter } from '@/lib/domain/trial/filter'
import type { Choice } from '@/lib/results/trial-kinds'
import { formatCount } from '@/lib/values/format'

interface ChipProps {
  label: string
  title?: string
  /** Undefined where it was not counted. */
  count?: number
  pressed: boolean
  onChange: (pressed: boolean) => void
}

/** Absent while it would leave nothing. */
export function Chip({ label, title, count, pressed, onChange }: ChipProps): ReactNode {
  if (!count && !pressed) return null
  return (
    <button
      type="button"
      title={title}
      aria-pressed={pressed}
      onClick={() => onChange(!pressed)}
      className={clsx('field flex items-center gap-1.5 px-2.5', pressed ? 'field-in-use' : 'hover:bg-sunken')}
    >
      {label}{' '}
      {count !== undefined && (
        <span className={clsx('text-xs tabular-nums', !pressed && 'text-muted')}>{formatCount(count)}</span>
      )}
      {pressed && <X className="size-3" />}
    </button>
  )
}

interface DisagreeChipProps {
  count?: number
  filter: TrialFilter
  onChange: (change: TrialFilter) => void
}

export function DisagreeChip({ count, filter, onChange }: DisagreeChipProps): ReactNode {
  return (
    <Chip
      label="Disagreements"
      title="Tasks on which one Trial passed and another failed or, with no pass mark, scores differ"
      count={count}
      pressed={Boolean(filter.disagree)}
      onChange={(pressed) => onChange({ disagree: pressed || null })}
    />
  )
}

interface OrderPickerProps {
  order: TaskOrder | null | undefined
  agents: number
  onChange: (order: TaskOrder | null) => void
}

export function OrderPicker({ order, agents, onChange }: OrderPickerProps): ReactNode {
  return (
    <select
      aria-label="Order"
      value={order ?? ''}
      onChange={({ target }) => onChange(TASK_ORDERS.find((each) => each === target.value) ?? null)}
      className="field field-sizing-content"
    >
      <option value="">In Task order</option>
      <option value="lowest">Lowest score first</option>
      {agents > 1 && <option value="disagreement">Most disagreement first</option>}
    </select>
  )
}

interface PickerProps<Value extends string> {
  label: string
  choices: readonly Choice<Value>[]
  /** How many choices it takes to be worth showing. */
  fewest?: number
  labelOf?: (value: Value) => string
  value: Value | null | undefined
  onChange: (value: Value | null) => void
}

export function Picker<Value extends string>({
  label,
  choices,
  fewest = 1,
  labelOf = String,
  value,
  onChange,
}: PickerProps<Value>): ReactNode {
  if (choices.length < fewest && !value) return null
  const isListed = choices.some((choice) => choice.value === value)
  return (
    <select
      aria-label={label}
      value={value ?? ''}
      onChange={({ target }) =>
        onChange(choices.find((choice) => choice.value === target.value)?.value ?? null)
      }
      className={clsx('field field-sizing-content max-w-60 truncate', value && 'field-in-use')}
    >
      <option value="">{value ? `Any ${label}` : label.replace(/^./, (first) => first.toUpperCase())}</option>
      {value && !isListed && <option value={value}>{labelOf(value)}</option>}
      {choices.map((choice) => (
        <option key={choice.value} value={choice.value}>
          {labelOf(choice.value)} ({formatCount(choice.count)})
        </option>
      ))}
    </select>
  )
}

interface TypedFieldProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  value: string | number | null | undefined
  onChange: (text: string | null) => void
}

export function TypedField({ value, onChange, className, ...props }: TypedFieldProps): ReactNode {
  return (
    <input
      {...props}
      value={value ?? ''}
      onChange={({ target }) => onChange(target.value || null)}
      className={clsx('field', className)}
    />
  )
}
