'use client'

import { useQueryClient } from '@tanstack/react-query'
import { useRouter } from 'next/navigation'
import { type ReactNode, useState } from 'react'
import { JobActions } from '@/components/jobs/job-actions'
import type { RunCommand } from '@/components/launch/run-commands'
import type { JobEdit } from '@/lib/domain/job/edit'
import type { JobSummary } from '@/lib/store/jobs/get-job'
import { deleteJobAction, editJobAction } from './actions'
import { RunDialog } from './run-dialog'
import { unwrapAction } from '@/app/_lib/unwrap-action'

interface JobMenuProps {
  job: JobSummary
  /** For a page that outlives the Job. Without it, a deletion leads to the Jobs list. */
  onDeleted?: () => void
}

/** Runs, renames, tags, archives and deletes a Job, from its row or from its page. */
export function JobMenu({ job, onDeleted }: JobMenuProps): ReactNode {
  const queryClient = useQueryClient()
  const router = useRouter()
  const [command, setCommand] = useState<RunCommand | null>(null)

  async function edit(change: JobEdit): Promise<void> {
    await unwrapAction(editJobAction(job.id, change))
    await queryClient.invalidateQueries()
    // The window's title comes from the server.
    if (!onDeleted && change.name) router.refresh()
  }

  async function remove(): Promise<void> {
    await unwrapAction(deleteJobAction(job.id))
    if (!onDeleted) return router.replace('/jobs')
    onDeleted()
    await queryClient.invalidateQueries()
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
