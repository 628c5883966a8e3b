'use client'

import { type ReactNode, useState } from 'react'
import { useRead } from '@/app/_lib/use-read'
import { useWrite } from '@/app/_lib/use-write'
import { VIEWS_ID } from '@/components/job/links'
import { readCap, SpendCapField } from '@/components/launch/spend-cap-field'
import { ScanFields, type ScanForm } from '@/components/scan/scan-fields'
import { FormDialog } from '@/components/ui/form-dialog'
import { useRouter } from '@/components/ui/link'
import { NoteDialog } from '@/components/ui/note-dialog'
import { isFiltered, type TrialFilter } from '@/lib/domain/trial/filter'
import { read } from '@/lib/page-api/read'
import { describeEstimate } from '@/lib/results/scan-words'
import { countOf } from '@/lib/values/format'

interface ScanDialogProps {
  jobId: string
  filter: TrialFilter
  onClose: () => void
}

const ONCE = { pollMs: () => false as const, showsRefusal: true }
const NO_MODELS =
  'A model reads the Trials, and labels them by your question or by their kind of failure. This server has no model ' +
  'for that. Start it with --scan-model MODEL, or scan from a terminal:'

function ScanFormDialog({
  jobId: job_id,
  filter,
  models,
  onClose,
}: ScanDialogProps & { models: readonly string[] }): ReactNode {
  const write = useWrite()
  const router = useRouter()
  const [form, setForm] = useState<ScanForm>({
    findsKinds: true,
    question: '',
    label: '',
    model: models[0] ?? '',
  })
  const [cap, setCap] = useState('')
  const { findsKinds, question, label, model } = form
  const { data, isOutdated, failure } = useRead(
    read('scanEstimate', { ...filter, job_id, model, finds_kinds: findsKinds }),
    ONCE,
  )
  const estimate = isOutdated ? undefined : data
  async function start(signal: AbortSignal): Promise<void> {
    const ask = findsKinds ? null : { question, label }
    await write('startScan', { job_id, model, filter, ask, maxSpendUsd: readCap(cap) }, signal)
    router.push(`/jobs/${job_id}?tab=causes#${VIEWS_ID}`)
  }

  return (
    <FormDialog
      title={isFiltered(filter) ? 'Scan the Trials that match the filter' : 'Scan the Trials'}
      submit={{
        label: estimate?.trials ? `Scan ${countOf(estimate.trials, 'Trial')}` : 'Scan',
        variant: 'primary',
        disabled: !estimate?.trials,
      }}
      onSubmit={start}
      onClose={onClose}
    >
      <ScanFields form={form} models={models} onChange={(change) => setForm({ ...form, ...change })} />
      <SpendCapField text={cap} onChange={setCap} spender="scan" />
      <p role="status" className="min-h-14 rounded-md bg-sunken px-3 py-2">
        {estimate ? describeEstimate(estimate) : (failure?.message ?? 'Estimating the cost…')}
      </p>
    </FormDialog>
  )
}

export function ScanDialog(props: ScanDialogProps): ReactNode {
  const { data: models, failure } = useRead(read('scanModels', {}), ONCE)
  const shared = { title: 'Scan the Trials', onClose: props.onClose }
  if (!models) return failure && <NoteDialog {...shared} text={failure.message} />
  if (models.length > 0) return <ScanFormDialog {...props} models={models} />
  return (
    <NoteDialog
      {...shared}
      text={NO_MODELS}
      command={`npx trialbook job scan ${props.jobId} --model MODEL`}
    />
  )
}
