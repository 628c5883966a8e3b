import type { ReactNode } from 'react'
import { ThemeSwitch } from '@/components/shell/theme-switch'
import { Link } from '@/components/ui/link'
import { Time } from '@/components/ui/time'
import { useAddress } from './address'
import { ComparisonView } from './comparison-view'
import { findJob, findTrial, report } from './contents'
import { JobView } from './job-view'
import { TrialView } from './trial-view'

function Page(): ReactNode {
  const { jobId, trialId } = useAddress()
  const trial = findTrial(trialId)
  const reported = findJob(trial?.job_id ?? jobId) ?? (report.pairs ? undefined : report.jobs[0])
  if (!reported) return <ComparisonView />
  if (trial) return <TrialView key={trial.id} trialId={trial.id} reported={reported} />
  return <JobView key={reported.job.id} reported={reported} />
}

export function Report(): ReactNode {
  return (
    <>
      <header className="sticky top-0 z-30 h-12 border-b bg-surface print:static">
        <div className="mx-auto flex h-full max-w-360 items-center gap-3 px-4 sm:px-6 print:px-0">
          <Link href="/" className="shrink-0 font-semibold tracking-tight hover:text-accent">
            Trialbook report
          </Link>
          <p className="ml-auto text-xs text-muted">
            <span className="max-sm:hidden">As of </span>
            <Time at={report.made_at} as="moment" />
          </p>
          <ThemeSwitch initial="system" />
        </div>
      </header>
      <main className="mx-auto max-w-360 px-4 pt-6 pb-16 sm:px-6 print:px-0 print:pb-0">
        <Page />
      </main>
    </>
  )
}
