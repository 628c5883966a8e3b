'use client'

import type { ReactNode } from 'react'
import { useRead } from '@/app/_lib/use-read'
import { useWrite } from '@/app/_lib/use-write'
import { referToTerminal, RUN_COMMANDS, type RunCommand } from '@/components/launch/run-commands'
import { CancelDialog, RerunDialog, RescoreDialog, RetryDialog } from '@/components/launch/run-dialogs'
import { useRouter } from '@/components/ui/link'
import { NoteDialog } from '@/components/ui/note-dialog'
import { countToRunAgain } from '@/lib/domain/job/launch'
import { read } from '@/lib/page-api/read'
import { countOf } from '@/lib/values/format'

interface RunDialogProps {
  command: RunCommand
  jobId: string
  /** Narrows a rerun to this Trial. */
  trialId?: string
  /** How many a rerun makes. */
  trials: number
  onClose: () => void
}

const NONE_TO_RUN = 'No Trial needs its Agent to run again.'

/** Asks before the server acts on a Job, or gives the command where the server does not own its code. */
export function RunDialog({ command, jobId, trialId, trials, onClose }: RunDialogProps): ReactNode {
  const router = useRouter()
  const write = useWrite()
  const job_id = jobId
  const { data: controls, failure } = useRead(read('jobControls', { job_id }), {
    pollMs: () => false,
    showsRefusal: true,
  })
  const shared = { title: trialId ? 'Rerun the Trial' : RUN_COMMANDS[command].title, onClose }
  if (!controls) return failure && <NoteDialog {...shared} text={failure.message} />
  const referral = referToTerminal(command, controls, { jobId, trialId })
  if (referral) return <NoteDialog {...shared} {...referral} />

  async function open(madeJobId: Promise<string>): Promise<void> {
    router.push(`/jobs/${await madeJobId}`)
  }

  const rescore = (signal: AbortSignal, file: string): Promise<void> =>
    open(write('rescoreJob', { job_id, file }, signal))
  const props = { ...shared, controls }
  switch (command) {
    case 'cancel':
      return <CancelDialog {...props} onSubmit={(signal) => write('cancelJob', { job_id }, signal)} />
    case 'rescore':
      return <RescoreDialog {...props} onSubmit={rescore} />
    case 'rerun':
      return (
        <RerunDialog
          {...props}
          trials={trials}
          onSubmit={(signal) =>
            open(
              trialId
                ? write('rerunTrial', { trial_id: trialId }, signal)
                : write('rerunJob', { job_id }, signal),
            )
          }
        />
      )
    default: {
      const { lacking } = controls
      const resume = command === 'resume'
      if (countToRunAgain(lacking, resume) > 0) {
        return (
          <RetryDialog
            {...props}
            resume={resume}
            onSubmit={(signal, request) => write('retryJob', { job_id, request }, signal)}
          />
        )
      }
      if (lacking.onlyScore === 0) return <NoteDialog {...shared} text={NONE_TO_RUN} />
      const reason = `${NONE_TO_RUN} ${countOf(lacking.onlyScore, 'Trial lacks', 'Trials lack')} only a score.`
      return (
        <RescoreDialog {...props} title={RUN_COMMANDS.rescore.title} reason={reason} onSubmit={rescore} />
      )
    }
  }
}
