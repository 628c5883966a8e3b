import { type ReactNode, useState } from 'react'
import { countToRunAgain, type JobControls, type RetryRequest } from '@/lib/domain/job/launch'
import { countOf } from '@/lib/values/format'
import { FormDialog } from '../ui/form-dialog'
import { EvalSelect } from './eval-select'
import { readCap, SpendCapField } from './spend-cap-field'

interface RunDialogProps<Request = void> {
  title: string
  controls: JobControls
  onSubmit: (signal: AbortSignal, request: Request) => Promise<void>
  onClose: () => void
}

export function CancelDialog({ title, onSubmit, onClose }: RunDialogProps): ReactNode {
  return (
    <FormDialog
      title={title}
      submit={{ label: 'Cancel Job', variant: 'danger' }}
      closeLabel="Keep it running"
      onSubmit={onSubmit}
      onClose={onClose}
    >
      <p>The Trials in flight are stopped, and no more start. Those that have finished are kept.</p>
    </FormDialog>
  )
}

export function RetryDialog({
  resume,
  controls: { lacking, maxSpendUsd },
  onSubmit,
  ...dialog
}: RunDialogProps<RetryRequest> & { resume: boolean }): ReactNode {
  const [cap, setCap] = useState(String(maxSpendUsd ?? ''))
  const count = countToRunAgain(lacking, resume)
  const stop = lacking.unfinished > 0 ? 'an interruption' : 'cancellation'
  const cause = resume ? `${stop} or an infrastructure error` : 'an infrastructure error'
  return (
    <FormDialog
      {...dialog}
      submit={{ label: `Run ${countOf(count, 'Trial')}`, variant: 'primary' }}
      onSubmit={(signal) => onSubmit(signal, { resume, maxSpendUsd: readCap(cap) })}
    >
      <p>
        {countOf(count, 'Trial has', 'Trials have')} no result, through {cause}. Each gets a new execution in
        this Job, which adds cost but no attempt.
      </p>
      {lacking.onlyScore > 0 && (
        <p className="text-muted">
          {countOf(lacking.onlyScore, 'Trial lacks', 'Trials lack')} only a score. Rescore the Job for that,
          without paying for an Agent again.
        </p>
      )}
      {maxSpendUsd !== null && <SpendCapField text={cap} onChange={setCap} />}
    </FormDialog>
  )
}

export function RerunDialog({ controls, trials, ...dialog }: RunDialogProps & { trials: number }): ReactNode {
  return (
    <FormDialog {...dialog} submit={{ label: `Run ${countOf(trials, 'Trial')}`, variant: 'primary' }}>
      <p className="wrap-anywhere">
        This makes a new, linked Job from <code className="text-xs">{controls.file}</code>, which must still
        give the same pins. A model is sampled afresh, so expect other results.
      </p>
      {controls.maxSpendUsd !== null && <p className="text-muted">It gets the same spend cap.</p>}
    </FormDialog>
  )
}

export function RescoreDialog({
  controls,
  reason,
  onSubmit,
  ...dialog
}: RunDialogProps<string> & { reason?: string }): ReactNode {
  const [file, setFile] = useState(controls.scoredWith ?? '')
  return (
    <FormDialog
      {...dialog}
      submit={{ label: 'Rescore', variant: 'primary' }}
      onSubmit={(signal) => onSubmit(signal, file)}
    >
      {reason && <p className="font-medium">{reason}</p>}
      <p>
        This scores the stored Trials with an eval&rsquo;s Verifiers as they are now, in a new, linked Job. No
        Agent runs, but a model judge may.
      </p>
      <EvalSelect evals={controls.evals ?? []} file={file} onChange={setFile} />
    </FormDialog>
  )
}
