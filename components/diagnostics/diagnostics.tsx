import { ChevronDown, ChevronUp } from 'lucide-react'
import type { ReactNode } from 'react'
import { type Finding, isNewProblem } from '@/lib/diagnostics/finding'
import { summarize } from '@/lib/diagnostics/summary'
import { type DrawLink, Findings, StateIcon } from './finding-line'

export interface Diagnostic {
  title: string
  findings: Finding[]
}

interface DiagnosticsProps {
  diagnostics: Diagnostic[]
  open: boolean
  onToggle: () => void
  drawLink: DrawLink
}

/** One line and any problems, which opens to every answer. */
export function Diagnostics({ diagnostics, open, onToggle, drawLink }: DiagnosticsProps): ReactNode {
  const findings = diagnostics.flatMap((each) => each.findings)
  const problems = findings.filter(isNewProblem)
  const { state, text, gaps } = summarize(findings)
  const Chevron = open ? ChevronUp : ChevronDown
  return (
    <section aria-label="Diagnostics" className="rounded-lg border bg-surface">
      <button
        type="button"
        aria-expanded={open}
        onClick={onToggle}
        className="group flex w-full items-start gap-2 rounded-lg px-4 py-2 text-left"
      >
        <StateIcon state={state} />
        <span aria-live="polite" className="mr-auto font-medium">
          {text} <span className="block text-xs font-normal text-muted">{gaps}</span>
        </span>
        <span className="flex h-lh shrink-0 items-center gap-1 text-muted group-hover:text-ink">
          <span className="sr-only">{open ? 'Hide diagnostics' : 'All diagnostics'}</span>
          <Chevron className="size-3.5" />
        </span>
      </button>
      {open && (
        <dl className="divide-y border-t">
          {diagnostics.map(({ title, findings }) => (
            <div key={title} className="space-y-1 px-4 py-2.5">
              <dt className="font-medium">{title}</dt>
              <dd>
                <Findings findings={findings} drawLink={drawLink} />
              </dd>
            </div>
          ))}
        </dl>
      )}
      {!open && problems.length > 0 && (
        <div className="border-t px-4 py-2">
          <Findings findings={problems} drawLink={drawLink} />
        </div>
      )}
    </section>
  )
}
