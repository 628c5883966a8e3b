import { Check, LoaderCircle, TriangleAlert, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ImportReport } from '@/lib/page-api/answers'
import { countOf } from '@/lib/values/format'
import { Link } from '../ui/link'
import { ProgressBar } from '../ui/progress-bar'

export interface UploadState {
  id: string
  name: string
  /** From 0 to 1. */
  sent: number
  report?: ImportReport
  error?: string
}

function Imported({ name, report: { jobs, warnings } }: { name: string; report: ImportReport }): ReactNode {
  return (
    <>
      <p className="flex flex-wrap gap-x-2">
        <span>Imported {name}:</span>
        {jobs.map((job) => (
          <Link key={job.id} href={`/jobs/${job.id}`} className="link">
            {job.name}
          </Link>
        ))}
      </p>
      {warnings.length > 0 && (
        <details className="mt-1">
          <summary className="text-warn">{countOf(warnings.length, 'warning')}</summary>
          <ul className="mt-1 max-h-60 space-y-1 overflow-y-auto text-muted">
            {warnings.map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
          </ul>
        </details>
      )}
    </>
  )
}

function Outcome({ upload: { name, sent, report, error } }: { upload: UploadState }): ReactNode {
  if (error) return <p className="whitespace-pre-wrap">{error}</p>
  if (report) return <Imported name={name} report={report} />
  if (sent === 1) return <p>Reading {name}. Its Jobs appear below as their Trials come in.</p>
  return (
    <p className="flex items-center gap-3">
      Sending {name} <ProgressBar label={`Sent of ${name}`} done={Math.round(sent * 100)} total={100} />
    </p>
  )
}

function OutcomeIcon({ upload: { report, error } }: { upload: UploadState }): ReactNode {
  if (error) return <TriangleAlert className="mt-0.5 size-4 shrink-0 text-warn" />
  if (report) return <Check className="mt-0.5 size-4 shrink-0 text-good" />
  return <LoaderCircle className="mt-0.5 size-4 shrink-0 text-accent motion-safe:animate-spin" />
}

export function UploadList({
  uploads,
  onDismiss,
}: {
  uploads: UploadState[]
  onDismiss: (id: string) => void
}): ReactNode {
  if (uploads.length === 0) return null
  return (
    <ul aria-label="Imports" aria-live="polite" className="divide-y rounded-lg border bg-surface">
      {uploads.map((upload) => (
        <li key={upload.id} className="flex items-start gap-2.5 px-4 py-2.5">
          <OutcomeIcon upload={upload} />
          <div className="min-w-0 flex-1 wrap-anywhere">
            <Outcome upload={upload} />
          </div>
          {(upload.report || upload.error) && (
            <button
              type="button"
              aria-label={`Dismiss ${upload.name}`}
              onClick={() => onDismiss(upload.id)}
              className="p-0.5 text-muted hover:text-ink"
            >
              <X className="size-4" />
            </button>
          )}
        </li>
      ))}
    </ul>
  )
}
