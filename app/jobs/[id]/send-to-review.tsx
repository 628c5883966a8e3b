'use client'

import { useQuery } from '@tanstack/react-query'
import { ClipboardCheck } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { fetchJson } from '@/app/_lib/use-server-data'
import { AuditForm } from '@/components/audit/audit-form'
import { AuditSent } from '@/components/audit/audit-sent'
import { isFiltered } from '@/components/job/trial-query'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import type { AuditOutcome, AuditTerms } from '@/lib/domain/reviews/audit-request'
import type { TrialFilter } from '@/lib/domain/trial/filter'
import type { AuditPreview } from '@/lib/store/audits/preview-audit'
import { deleteRubricAction, requestAuditAction } from '../actions'
import { unwrapAction } from '@/app/_lib/unwrap-action'
import { auditUrl } from './search-params'

interface SendProps {
  jobId: string
  filter: TrialFilter
}

function DialogBody({ jobId, filter, onClose }: SendProps & { onClose: () => void }): ReactNode {
  const [outcome, setOutcome] = useState<AuditOutcome | null>(null)
  const url = auditUrl(jobId, filter)
  const { data, error, refetch } = useQuery({
    queryKey: [url],
    queryFn: ({ signal }) => fetchJson<AuditPreview>(url, signal),
    gcTime: 0,
  })
  async function send(terms: AuditTerms): Promise<void> {
    setOutcome(await unwrapAction(requestAuditAction({ ...terms, job: jobId, filter })))
  }
  async function deleteRubric(name: string): Promise<void> {
    await unwrapAction(deleteRubricAction(name))
    await refetch()
  }

  if (outcome) return <AuditSent outcome={outcome} onClose={onClose} />
  if (!data) {
    return (
      <p role="status" className="p-5 text-muted">
        {error ? `The Trials could not be counted: ${error.message}` : 'Counting the Trials…'}
      </p>
    )
  }
  return (
    <AuditForm
      preview={data}
      isFiltered={isFiltered(filter)}
      onSend={send}
      onDeleteRubric={deleteRubric}
      onClose={onClose}
    />
  )
}

export function SendToReview(props: SendProps): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const close = (): void => setOpen(false)
  return (
    <>
      <Button className="ml-2" onClick={() => setOpen(true)}>
        <ClipboardCheck className="size-4" />
        Send to review
      </Button>
      {isOpen && (
        <Dialog label="Send to review" onClose={close} isLongForm className="max-w-2xl">
          <h2 className="px-5 pt-5 text-base font-semibold">Send to review</h2>
          <DialogBody {...props} onClose={close} />
        </Dialog>
      )}
    </>
  )
}
