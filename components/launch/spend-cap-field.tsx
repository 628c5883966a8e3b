import type { ReactNode } from 'react'

/** An empty field is no cap. */
export function readCap(text: string): number | null {
  return text === '' ? null : Number(text)
}

export function SpendCapField({
  text,
  onChange,
  spender = 'Job',
}: {
  text: string
  onChange: (text: string) => void
  spender?: 'Job' | 'scan'
}): ReactNode {
  return (
    <label className="block space-y-1">
      <span className="block font-medium">Spend cap in dollars</span>
      <input
        type="number"
        min={0}
        step="any"
        placeholder="None"
        value={text}
        onChange={({ target }) => onChange(target.value)}
        className="field w-full"
      />
      <span className="block text-xs text-muted">
        No Trial starts once the {spender} has spent this. Those in flight still finish.
      </span>
    </label>
  )
}
