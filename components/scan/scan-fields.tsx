import type { ReactNode } from 'react'
import { MAX_LABEL_LENGTH } from '@/lib/domain/annotations/text'
import { SIMULATED_SCANNER } from '@/lib/domain/scan/scan'
import { SIMULATED_SCANNER_NOTE } from '@/lib/results/scan-words'

export interface ScanForm {
  findsKinds: boolean
  question: string
  label: string
  model: string
}

interface ScanFieldsProps {
  form: ScanForm
  models: readonly string[]
  onChange: (change: Partial<ScanForm>) => void
}

const MODES = [
  {
    findsKinds: true,
    name: 'Find the kinds of failure',
    hint: 'It names a few kinds, and labels each Trial with one.',
  },
  { findsKinds: false, name: 'Ask a question', hint: 'It labels each Trial whose answer is yes.' },
]

export function ScanFields({ form, models, onChange }: ScanFieldsProps): ReactNode {
  return (
    <>
      <div role="radiogroup" aria-label="What the model does" className="space-y-1.5">
        {MODES.map(({ findsKinds, name, hint }) => (
          <label key={name} className="flex items-start gap-2">
            <input
              type="radio"
              name="mode"
              checked={form.findsKinds === findsKinds}
              onChange={() => onChange({ findsKinds })}
              className="mt-1"
            />
            <span>
              <span className="block font-medium">{name}</span>
              <span className="block text-xs text-muted">{hint}</span>
            </span>
          </label>
        ))}
      </div>
      {!form.findsKinds && (
        <>
          <label className="block space-y-1">
            <span className="block font-medium">Question</span>
            <textarea
              required
              rows={2}
              placeholder="Did it claim success without checking?"
              value={form.question}
              onChange={({ target }) => onChange({ question: target.value })}
              className="field h-auto w-full py-1.5"
            />
          </label>
          <label className="block space-y-1">
            <span className="block font-medium">Label for a yes</span>
            <input
              required
              maxLength={MAX_LABEL_LENGTH}
              placeholder="unchecked claim"
              value={form.label}
              onChange={({ target }) => onChange({ label: target.value })}
              className="field w-full"
            />
          </label>
        </>
      )}
      <label className="block space-y-1">
        <span className="block font-medium">Model</span>
        <select
          value={form.model}
          onChange={({ target }) => onChange({ model: target.value })}
          className="field w-full"
        >
          {models.map((model) => (
            <option key={model}>{model}</option>
          ))}
        </select>
        <span className="block text-xs text-muted">
          {form.model === SIMULATED_SCANNER
            ? SIMULATED_SCANNER_NOTE
            : 'The transcripts are sent to its provider, on this server’s key.'}
        </span>
      </label>
    </>
  )
}
