'use client'

import { type ReactNode, useState } from 'react'
import { useWrite } from '@/app/_lib/use-write'
import { JobActions } from '@/components/jobs/job-actions'
import type { RunCommand } from '@/components/launch/run-commands'
import { useRouter } from '@/components/ui/link'
import type { JobEdit } from '@/lib/domain/job/edit'
import type { JobSummary } from '@/lib/page-api/answers'
import { RunDialog } from './run-dialog'

interface JobMenuProps {
  job: JobSummary
  /** For a page that outlives the Job. Without it, a deletion leads to the Jobs list. */
  onDeleted?: () => void
}

/** Runs, renames, tags, archives and deletes a Job, from its row or from its page. */
export function JobMenu({ job, onDeleted }: JobMenuProps): ReactNode {
  const write = useWrite()
  const router = useRouter()
  const [command, setCommand] = useState<RunCommand | null>(null)

  async function edit(change: JobEdit): Promise<void> {
    await write('editJob', { job_id: job.id, edit: change })
    // The window's title comes from the server.
    if (!onDeleted && change.name) router.refresh()
  }

  async function remove(): Promise<void> {
    await write('deleteJob', { job_id: job.id })
    if (onDeleted) onDeleted()
    else router.replace('/jobs')
  }

  return (
    <>
      <JobActions job={job} onRun={setCommand} onEdit={edit} onDelete={remove} />
      {command && (
        <RunDialog
          command={command}
          jobId={job.id}
          trials={job.totals.trials}
          onClose={() => setCommand(null)}
        />
      )}
    </>
  )
}
