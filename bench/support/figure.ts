import type { Bench } from './bench'

export interface Figure {
  /** Says how much work it was, since the quick form does less. */
  label: string
  value: number
  unit: string
  target?: { atMost: number } | { atLeast: number }
}

export type Suite = (bench: Bench) => AsyncIterable<Figure>

function describeTarget({ value, target }: Figure): string {
  if (!target) return ''
  const [sign, bound, isMet] =
    'atMost' in target
      ? ['≤', target.atMost, value <= target.atMost]
      : ['≥', target.atLeast, value >= target.atLeast]
  return `${isMet ? 'meets ' : 'MISSES'} ${sign} ${bound}`
}

export function formatFigure(figure: Figure, load: number): string {
  const value = figure.value.toLocaleString('en-US', { maximumSignificantDigits: 3 })
  const columns = [figure.label.padEnd(72), value.padStart(8), figure.unit.padEnd(10)]
  return `  ${columns.join(' ')} ${describeTarget(figure).padEnd(16)} load ${load.toFixed(1)}`
}
