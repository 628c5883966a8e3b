import type { ReactNode } from 'react'
import { Notice } from '@/components/ui/notice'
import { isBeingRun } from '@/lib/domain/job/status'
import type { ReportedJob } from '@/lib/store/html-report/open-report'
import { countOf, formatBytes, formatCount } from '@/lib/values/format'
import { hasTranscript, report } from './contents'

/** Says of which Trials the report is, and what it left out. Nothing where it holds them all. */
export function Scope({ jobs }: { jobs: ReportedJob[] }): ReactNode {
  const sum = (count: (job: ReportedJob) => number): number => jobs.reduce((all, job) => all + count(job), 0)
  const matching = sum(({ matching }) => matching)
  const listed = sum(({ trials }) => trials.length)
  const transcripts = sum(({ trials }) => trials.filter(hasTranscript).length)
  const filter = jobs[0]?.filter
  const running = jobs.filter(({ job }) => isBeingRun(job))
  const { limits } = report
  return (
    <>
      {running.map(({ job }) => (
        <Notice key={job.id} tone="warning">
          {job.name} was still running when this report was made. Its figures cover only the Trials that had
          ended.
        </Notice>
      ))}
      {filter && (
        <Notice tone="warning">
          <span className="font-medium">
            The Trials in this report are filtered: {formatCount(matching)} of{' '}
            {formatCount(sum(({ job }) => job.totals.trials))}, with {filter}.
          </span>{' '}
          {jobs.length === 1 && 'The scores, causes, labels and notes of the Job cover all of its Trials.'}
        </Notice>
      )}
      {transcripts < matching && (
        <Notice tone="info">
          <span className="font-medium">
            {listed < matching
              ? `This report lists ${formatCount(listed)} of the ${countOf(matching, 'Trial')}, and has the transcripts of ${formatCount(transcripts)}.`
              : `This report has the transcripts of ${formatCount(transcripts)} of its ${countOf(matching, 'Trial')}.`}
          </span>{' '}
          Examples and failures were taken first, so they are not a fair sample. The figures still count every
          Trial.
          <p className="text-xs text-muted">
            A report holds up to {countOf(limits.trials, 'Trial')}, and{' '}
            {countOf(limits.transcripts, 'transcript')} of {formatBytes(limits.bytes)} in all.
          </p>
        </Notice>
      )}
    </>
  )
}
