'use client'

import { lazy, type ReactNode, Suspense, useState } from 'react'
import { useWrite } from '@/app/_lib/use-write'
import { JobActions } from '@/components/jobs/job-actions'
import type { RunCommand } from '@/components/launch/run-commands'
import { useRouter } from '@/components/ui/link'
import type { JobChange, JobSummary } from '@/lib/page-api/answers'

const RunDialog = lazy(async () => ({ default: (await import('./run-dialog')).RunDialog }))

interface JobMenuProps {
  job: JobSummary
  /** On the Job's own page, a deletion leads to the Jobs list. */
  isInList?: boolean
}

/** Runs, renames, tags, archives and deletes a Job, from its row or from its page. */
export function JobMenu({ job, isInList }: JobMenuProps): ReactNode {
  const write = useWrite()
  const writeDeletion = useWrite({ leavesPage: !isInList })
  const router = useRouter()
  const [command, setCommand] = useState<RunCommand | null>(null)

  async function edit(change: JobChange, signal?: AbortSignal): Promise<void> {
    await write('editJob', { job_id: job.id, edit: change }, signal)
    // The window's title comes from the server.
    if (!isInList && 'name' in change) router.refresh()
  }

  async function remove(signal: AbortSignal): Promise<void> {
    await writeDeletion('deleteJob', { job_id: job.id }, signal)
    if (!isInList) router.replace('/jobs')
  }

  return (
    <>
      <JobActions job={job} onRun={setCommand} onEdit={edit} onDelete={remove} />
      <Suspense>
        {command && (
          <RunDialog
            command={command}
            jobId={job.id}
            trials={job.totals.trials}
            onClose={() => setCommand(null)}
          />
        )}
      </Suspense>
    </>
  )
}
