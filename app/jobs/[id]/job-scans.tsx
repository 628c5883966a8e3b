'use client'

import { type ReactNode, useState } from 'react'
import { IDLE_POLL_MS, LIVE_POLL_MS, useAddressOfRead, useRead } from '@/app/_lib/use-read'
import { useWrite } from '@/app/_lib/use-write'
import { readCap, SpendCapField } from '@/components/launch/spend-cap-field'
import { ScanResult } from '@/components/scan/scan-result'
import { Button } from '@/components/ui/button'
import { FormDialog } from '@/components/ui/form-dialog'
import { NoteDialog } from '@/components/ui/note-dialog'
import { read } from '@/lib/page-api/read'
import type { ScanReport } from '@/lib/results/scan-report'
import { countOf } from '@/lib/values/format'

/** More would push the causes off the screen. */
const UNFOLDED_SCANS = 2

interface ScanDialogProps {
  scan: ScanReport
  onClose: () => void
}

function ResumeDialog({ scan: { id: job_id, model }, onClose }: ScanDialogProps): ReactNode {
  const write = useWrite()
  const [typed, setCap] = useState<string | null>(null)
  const { data: controls } = useRead(read('jobControls', { job_id }), { pollMs: () => false })
  const { data: models } = useRead(read('scanModels', {}), { isFixed: true })
  const shared = { title: 'Resume the scan', onClose }
  if (!models || !controls) return null
  const cap = typed ?? String(controls.maxSpendUsd ?? '')
  if (!models.includes(model)) {
    const text = `This server does not scan with ${model}. Run this where the scan was started:`
    return <NoteDialog {...shared} text={text} command={`npx trialbook job resume ${job_id}`} />
  }
  return (
    <FormDialog
      {...shared}
      submit={{ label: 'Resume', variant: 'primary' }}
      onSubmit={(signal) =>
        write('retryJob', { job_id, request: { resume: true, maxSpendUsd: readCap(cap) } }, signal)
      }
    >
      <p>It goes on with the Trials that it has not read. No answer that it has is paid for again.</p>
      <SpendCapField text={cap} onChange={setCap} spender="scan" />
    </FormDialog>
  )
}

function ScanActions({ scan }: { scan: ScanReport }): ReactNode {
  const write = useWrite()
  const [open, setOpen] = useState<'cancel' | 'resume' | 'delete' | null>(null)
  const onClose = (): void => setOpen(null)
  const ofScan = { job_id: scan.id }
  const isRunning = scan.state === 'running'
  return (
    <>
      {isRunning && <Button onClick={() => setOpen('cancel')}>Cancel scan</Button>}
      {!isRunning && scan.lacking > 0 && <Button onClick={() => setOpen('resume')}>Resume scan</Button>}
      {!isRunning && (
        <Button variant="quiet" onClick={() => setOpen('delete')}>
          Delete scan
        </Button>
      )}
      {open === 'resume' && <ResumeDialog scan={scan} onClose={onClose} />}
      {open === 'cancel' && (
        <FormDialog
          title="Cancel the scan?"
          submit={{ label: 'Cancel scan', variant: 'danger' }}
          closeLabel="Keep it running"
          onSubmit={(signal) => write('cancelJob', ofScan, signal)}
          onClose={onClose}
        >
          <p>The labels that it has given are kept, and you can resume it.</p>
        </FormDialog>
      )}
      {open === 'delete' && (
        <FormDialog
          title="Delete the scan?"
          submit={{ label: 'Delete scan', variant: 'danger' }}
          onSubmit={(signal) => write('deleteJob', ofScan, signal)}
          onClose={onClose}
        >
          <p>Its counts and its spend are deleted for good. The labels that it gave stay on their Trials.</p>
        </FormDialog>
      )}
    </>
  )
}

/** A scan does not move its Job's revision, so these are polled. */
export function JobScans({ jobId: job_id }: { jobId: string }): ReactNode {
  const addressOf = useAddressOfRead()
  const { data: scans } = useRead(read('scans', { job_id }), {
    pollMs: (all) => (all.some(({ state }) => state === 'running') ? LIVE_POLL_MS : IDLE_POLL_MS),
  })
  if (!scans?.length) return null
  const cards = scans.map((scan) => (
    <ScanResult
      key={scan.id}
      scan={scan}
      actions={<ScanActions scan={scan} />}
      tasksHref={(label) => addressOf(read('jobExport', { job_id, format: 'tasks', label }))}
    />
  ))
  const earlier = cards.slice(UNFOLDED_SCANS)
  return (
    <div className="border-b pb-3">
      {cards.slice(0, UNFOLDED_SCANS)}
      {earlier.length > 0 && (
        <details>
          <summary className="mx-4 mt-3 cursor-pointer text-muted hover:text-ink">
            {countOf(earlier.length, 'earlier scan')}
          </summary>
          {earlier}
        </details>
      )}
    </div>
  )
}
