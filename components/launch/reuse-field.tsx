import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import type { EvalChoices, NewJobRequest } from '@/lib/domain/job/launch'
import { describeCounts, listCauses, type ReuseSummary } from '@/lib/domain/job/reuse'

type Request = Omit<NewJobRequest, 'file'>

export type PreviewReuse = (request: Request, signal: AbortSignal) => Promise<ReuseSummary | null>

interface ReuseFieldProps {
  jobs: EvalChoices['reusable']
  /** Empty for none. */
  jobId: string
  onChange: (jobId: string) => void
}

function labelOf({ name, created_at, tags }: ReuseFieldProps['jobs'][number]): string {
  const ran = new Date(created_at).toLocaleString(undefined, { dateStyle: 'short', timeStyle: 'short' })
  return [ran, name, ...tags].join(' · ')
}

export function ReuseField({ jobs, jobId, onChange }: ReuseFieldProps): ReactNode {
  if (jobs.length === 0) return null
  return (
    <label className="block space-y-1">
      <span className="block font-medium">Reuse unchanged Trials of</span>
      <select value={jobId} onChange={({ target }) => onChange(target.value)} className="field w-full">
        <option value="">No Job: play every Trial</option>
        {jobs.map((job) => (
          <option key={job.id} value={job.id}>
            {labelOf(job)}
          </option>
        ))}
      </select>
    </label>
  )
}

/** What the Job would carry over, and why it would play the rest. */
export function ReusePreview({
  file,
  request,
  preview,
}: {
  file: string
  request: Request
  preview: PreviewReuse
}): ReactNode {
  const { data, error } = useQuery({
    queryKey: ['previewReuse', file, request],
    queryFn: ({ signal }) => preview(request, signal),
    retry: false,
    staleTime: 'static',
    gcTime: 0,
    meta: { showsRefusal: true },
  })
  return (
    <div aria-live="polite" className="space-y-1 wrap-anywhere tabular-nums">
      {error && <p className="text-bad">{error.message}</p>}
      {!error && !data && <p className="text-muted">Finding what has changed…</p>}
      {data && (
        <>
          <p className="font-medium">{describeCounts(data)}</p>
          <ul className="space-y-1 text-xs/5 text-muted">
            {listCauses(data).map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        </>
      )}
    </div>
  )
}
