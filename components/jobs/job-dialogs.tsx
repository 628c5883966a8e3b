import { type ReactNode, useState } from 'react'
import { isBeingRun } from '@/lib/domain/job/status'
import type { JobChange, JobSummary } from '@/lib/page-api/answers'
import { countOf } from '@/lib/values/format'
import { Notice } from '../ui/notice'
import { FormDialog } from '../ui/form-dialog'

interface JobDialogProps {
  job: JobSummary
  onClose: () => void
}

export interface EditDialogProps extends JobDialogProps {
  onSave: (change: JobChange, signal: AbortSignal) => Promise<void>
}

export function RenameDialog({ job, onSave, onClose }: EditDialogProps): ReactNode {
  const [name, setName] = useState(job.name)
  return (
    <FormDialog
      title="Rename the Job"
      submit={{ label: 'Save', variant: 'primary' }}
      onSubmit={(signal) => onSave({ name }, signal)}
      onClose={onClose}
    >
      <input
        aria-label="Name"
        value={name}
        onChange={({ target }) => setName(target.value)}
        onFocus={({ target }) => target.select()}
        className="field w-full"
      />
    </FormDialog>
  )
}

export function DeleteDialog({
  job,
  onDelete,
  onClose,
}: JobDialogProps & { onDelete: (signal: AbortSignal) => Promise<void> }): ReactNode {
  const { origin } = job.plan
  return (
    <FormDialog
      title={`Delete ${job.name}?`}
      submit={{ label: 'Delete Job', variant: 'danger', disabled: isBeingRun(job) }}
      onSubmit={onDelete}
      onClose={onClose}
    >
      <p>
        This removes its {countOf(job.totals.trials, 'Trial')} with every record, artifact and review, and any
        folder that it has in Trialbook&rsquo;s home. It cannot be undone.
      </p>
      <p className="wrap-anywhere text-muted">
        {origin.kind === 'import' && `${origin.source}, which it was imported from, stays where it is. `}
        To keep the Job out of sight but whole, archive it instead.
      </p>
      {isBeingRun(job) && (
        <Notice tone="warning">It is being run. Wait for it to end, or cancel it first.</Notice>
      )}
    </FormDialog>
  )
}
