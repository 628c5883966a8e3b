import type { ReactNode } from 'react'

interface EvalSelectProps {
  evals: string[]
  file: string | null
  onChange: (file: string) => void
}

export function EvalSelect({ evals, file, onChange }: EvalSelectProps): ReactNode {
  return (
    <label className="block space-y-1">
      <span className="block font-medium">Eval</span>
      <select
        required
        value={file !== null && evals.includes(file) ? file : ''}
        onChange={({ target }) => onChange(target.value)}
        className="field w-full"
      >
        <option value="" disabled>
          Choose a file
        </option>
        {evals.map((each) => (
          <option key={each} value={each}>
            {each}
          </option>
        ))}
      </select>
    </label>
  )
}
