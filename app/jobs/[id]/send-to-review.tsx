'use client'

import { ClipboardCheck } from 'lucide-react'
import dynamic from 'next/dynamic'
import { type ReactNode, useState } from 'react'
import { useRead } from '@/app/_lib/use-read'
import { randomWriteKey, sendWrite, useWrite } from '@/app/_lib/use-write'
import { AuditSent } from '@/components/audit/audit-sent'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { TOO_LATE, useSubmission } from '@/components/ui/use-submission'
import type { AuditOutcome, AuditTerms } from '@/lib/domain/reviews/audit-request'
import { isFiltered, type TrialFilter } from '@/lib/domain/trial/filter'
import { read } from '@/lib/page-api/read'

const COUNTING = 'Counting the Trials…'

function Status({ children }: { children: ReactNode }): ReactNode {
  return (
    <p role="status" className="p-5 text-muted">
      {children}
    </p>
  )
}

/** Its preview draws Markdown, which is too heavy for a Job's page to load before it is asked for. */
const AuditForm = dynamic(async () => (await import('@/components/audit/audit-form')).AuditForm, {
  loading: () => <Status>{COUNTING}</Status>,
})

interface SendProps {
  jobId: string
  filter: TrialFilter
}

function SendDialog({ jobId, filter, onClose }: SendProps & { onClose: () => void }): ReactNode {
  const [outcome, setOutcome] = useState<AuditOutcome | null>(null)
  const write = useWrite()
  const [seed] = useState(randomWriteKey)
  const submission = useSubmission(onClose)
  const { data, failure } = useRead(read('auditChoices', { ...filter, job_id: jobId }), {
    pollMs: () => false,
    showsRefusal: true,
  })
  async function send(terms: AuditTerms, signal: AbortSignal): Promise<void> {
    setOutcome(await write('requestAudit', { job_id: jobId, filter, terms, seed }, signal))
  }

  return (
    <Dialog label="Send to review" onClose={submission.cancel} isLongForm className="max-w-2xl">
      <h2 className="px-5 pt-5 text-base font-semibold">Send to review</h2>
      {submission.wasTooLate && (
        <p role="alert" className="px-5 pt-2 text-warn">
          {TOO_LATE}
        </p>
      )}
      {outcome ? (
        <AuditSent outcome={outcome} onClose={onClose} />
      ) : data ? (
        <AuditForm
          jobId={jobId}
          choices={data}
          isFiltered={isFiltered(filter)}
          onSend={send}
          onPreview={(terms) => sendWrite('previewAudit', { job_id: jobId, filter, terms, seed })}
          onDeleteRubric={(name, signal) => write('deleteRubric', { name }, signal)}
          submission={submission}
        />
      ) : (
        <Status>{failure ? `The Trials could not be counted: ${failure.message}` : COUNTING}</Status>
      )}
    </Dialog>
  )
}

export function SendToReview(props: SendProps): ReactNode {
  const [isOpen, setOpen] = useState(false)
  return (
    <>
      <Button className="ml-2" onClick={() => setOpen(true)}>
        <ClipboardCheck className="size-4" />
        Send to review
      </Button>
      {isOpen && <SendDialog {...props} onClose={() => setOpen(false)} />}
    </>
  )
}
