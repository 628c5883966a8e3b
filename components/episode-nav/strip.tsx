'use client'

import { type KeyboardEvent, type MouseEvent, type ReactNode, use, useState } from 'react'
import { TimelineContext } from '@/components/timeline/timeline-context'
import { countOf, formatCount, formatDuration } from '@/lib/values/format'
import type { StripBar } from '@/lib/viewing/strip'

/** In the drawing's own units, in which a bar and its gap are 1 wide. */
const BAR = { width: 0.8, least: 0.08 }
const MAX_BAR_PX = 28
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }

interface Lane {
  name: string
  colour: string
  values: (number | null)[]
}

function describe({ first_turn, last_turn, ms, is_between_stamps, tokens, errors }: StripBar): string {
  const [first, last] = [formatCount(first_turn), formatCount(last_turn)]
  return [
    first === last ? `Turn ${first}` : `Turns ${first} to ${last}`,
    ms !== null && formatDuration(ms) + (is_between_stamps ? ' until the next' : ''),
    tokens !== null && countOf(tokens, 'token'),
    errors > 0 && countOf(errors, 'error'),
  ]
    .filter(Boolean)
    .join(' · ')
}

/** One path for a whole lane, so that the strip is a few elements however long the episode. */
function pathOf(values: Lane['values'], lane: number): string {
  const most = Math.max(...values.map((value) => value ?? 0))
  return values
    .map((value, index) => {
      if (!value) return ''
      const height = Math.max((value / most) * 0.88, BAR.least)
      return `M${index + (1 - BAR.width) / 2} ${lane + 0.94}v${-height}h${BAR.width}v${height}z`
    })
    .join('')
}

interface StripProps {
  bars: StripBar[]
  /** The turn that the reader is at. */
  turn: number | null
  onSelect: (sequence: number) => void
}

/** Where an episode's time, tokens and errors fell. A click or an arrow key goes there. */
export function Strip({ bars: given, turn, onSelect }: StripProps): ReactNode {
  const { agentView } = use(TimelineContext)
  const [pointed, setPointed] = useState<number | null>(null)
  const bars = agentView ? given.map((bar) => ({ ...bar, ms: null, tokens: null })) : given
  const lanes: Lane[] = [
    { name: 'Time', colour: 'fill-accent/75', values: bars.map(({ ms }) => ms) },
    { name: 'Tokens', colour: 'fill-muted/60', values: bars.map(({ tokens }) => tokens) },
    { name: 'Errors', colour: 'fill-warn', values: bars.map(({ errors }) => Math.min(errors, 1)) },
  ].filter(({ values }) => values.some(Boolean))
  const at = Math.max(
    0,
    bars.findLastIndex(({ first_turn }) => first_turn <= (turn ?? 0)),
  )
  const [current, shown] = [bars[at], pointed === null ? undefined : bars[pointed]]
  if (lanes.length === 0 || !current) return null

  const within = (index: number): number => Math.min(Math.max(index, 0), bars.length - 1)
  const select = (index: number): void => onSelect((bars[within(index)] ?? current).sequence)
  function indexAt({ clientX, currentTarget }: MouseEvent): number {
    const { left, width } = currentTarget.getBoundingClientRect()
    return within(Math.floor(((clientX - left) / width) * bars.length))
  }
  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key]
    if (step === undefined || event.altKey || event.metaKey) return
    event.preventDefault()
    select(at + step)
  }

  return (
    <div className="flex h-9 min-w-0 flex-1 gap-1.5 px-1.5 max-md:order-last max-md:basis-full">
      <div aria-hidden className="flex flex-col justify-around text-right text-[10px]/3 text-muted">
        {lanes.map(({ name }) => (
          <span key={name}>{name}</span>
        ))}
      </div>
      <div
        role="slider"
        tabIndex={0}
        aria-label={`${lanes.map(({ name }) => name).join(', ')} by turn`}
        aria-valuemin={1}
        aria-valuemax={bars.length}
        aria-valuenow={at + 1}
        aria-valuetext={describe(current)}
        onClick={(event) => select(indexAt(event))}
        onKeyDown={onKeyDown}
        onPointerMove={(event) => setPointed(indexAt(event))}
        onPointerLeave={() => setPointed(null)}
        style={{ maxWidth: bars.length * MAX_BAR_PX }}
        className="relative min-w-0 flex-1 cursor-pointer rounded-xs"
      >
        <svg
          viewBox={`0 0 ${bars.length} ${lanes.length}`}
          preserveAspectRatio="none"
          className="absolute size-full"
        >
          {pointed !== null && <rect x={pointed} width={1} height={lanes.length} className="fill-sunken" />}
          <rect x={at} width={1} height={lanes.length} className="fill-accent/15" />
          {lanes.map(({ name, colour, values }, lane) => (
            <g key={name}>
              <rect y={lane + 0.94} width={bars.length} height={0.05} className="fill-line" />
              <path d={pathOf(values, lane)} className={colour} />
            </g>
          ))}
        </svg>
        {shown && pointed !== null && (
          <p
            style={{
              left: `${(pointed / bars.length) * 100}%`,
              translate: `-${(pointed / bars.length) * 100}%`,
            }}
            className="pointer-events-none absolute top-full mt-2 rounded-md bg-ink px-2.5 py-1 text-xs whitespace-nowrap text-page shadow-lg"
          >
            {describe(shown)}
          </p>
        )}
      </div>
    </div>
  )
}
