'use client'

import { useQuery, useQueryClient } from '@tanstack/react-query'
import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import type { ActionResult } from '@/app/_lib/act'
import { unwrapAction } from '@/app/_lib/unwrap-action'
import { fetchJson } from '@/app/_lib/use-server-data'
import { NoteDialog } from '@/components/launch/note-dialog'
import { referToTerminal, RUN_COMMANDS, type RunCommand } from '@/components/launch/run-commands'
import { CancelDialog, RerunDialog, RescoreDialog, RetryDialog } from '@/components/launch/run-dialogs'
import type { JobControls } from '@/lib/domain/job/launch'
import {
  cancelJobAction,
  rerunJobAction,
  rerunTrialAction,
  rescoreJobAction,
  retryJobAction,
} from './run-actions'

interface RunDialogProps {
  command: RunCommand
  jobId: string
  /** Narrows a rerun to this Trial. */
  trialId?: string
  /** How many a rerun makes. */
  trials: number
  onClose: () => void
}

/** Asks before the server acts on a Job, or gives the command where the server does not own its code. */
export function RunDialog({ command, jobId, trialId, trials, onClose }: RunDialogProps): ReactNode {
  const router = useRouter()
  const queryClient = useQueryClient()
  const url = `/api/ui/jobs/${jobId}/controls`
  const { data: controls, error } = useQuery({
    queryKey: [url],
    queryFn: ({ signal }) => fetchJson<JobControls>(url, signal),
    staleTime: 'static',
    gcTime: 0,
  })
  const shared = { title: trialId ? 'Rerun the Trial' : RUN_COMMANDS[command].title, onClose }
  if (!controls) return error && <NoteDialog {...shared} text={error.message} />
  const referral = referToTerminal(command, controls, { jobId, trialId })
  if (referral) return <NoteDialog {...shared} {...referral} />

  async function stay(action: Promise<ActionResult<void>>): Promise<void> {
    await unwrapAction(action)
    await queryClient.invalidateQueries()
  }
  async function follow(action: Promise<ActionResult<string>>): Promise<void> {
    router.push(`/jobs/${await unwrapAction(action)}`)
  }

  const props = { ...shared, controls }
  switch (command) {
    case 'cancel':
      return <CancelDialog {...props} onSubmit={() => stay(cancelJobAction(jobId))} />
    case 'rescore':
      return <RescoreDialog {...props} onSubmit={(file) => follow(rescoreJobAction(jobId, file))} />
    case 'rerun':
      return (
        <RerunDialog
          {...props}
          trials={trials}
          onSubmit={() => follow(trialId ? rerunTrialAction(trialId) : rerunJobAction(jobId))}
        />
      )
    default:
      return (
        <RetryDialog
          {...props}
          resume={command === 'resume'}
          onSubmit={(request) => stay(retryJobAction(jobId, request))}
        />
      )
  }
}
