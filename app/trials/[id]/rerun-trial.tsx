import { RotateCw } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { RunDialog } from '@/app/jobs/run-dialog'
import { ranAgents } from '@/components/launch/run-commands'
import { Button } from '@/components/ui/button'
import type { TrialDetail } from '@/lib/page-api/answers'

export function RerunTrial({ detail: { job, trial } }: { detail: TrialDetail }): ReactNode {
  const [isOpen, setOpen] = useState(false)
  if (!ranAgents(job.plan)) return null
  return (
    <>
      <Button
        variant="quiet"
        aria-label="Rerun this Trial"
        title="Rerun this Trial"
        onClick={() => setOpen(true)}
      >
        <RotateCw className="size-4" />
      </Button>
      {isOpen && (
        <RunDialog
          command="rerun"
          jobId={job.id}
          trialId={trial.id}
          trials={1}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  )
}
