'use client'

import { type ReactNode, useState } from 'react'
import { commandsFor, RUN_COMMANDS, type RunCommand } from '@/components/launch/run-commands'
import { Button } from '@/components/ui/button'
import type { JobSummary } from '@/lib/page-api/answers'
import { RunDialog } from './run-dialog'

/** Brings an item of the Job's menu to where it is wanted, for as long as it applies. */
export function RunButton({ job, command }: { job: JobSummary; command: RunCommand }): ReactNode {
  const [isOpen, setOpen] = useState(false)
  return (
    <>
      {commandsFor(job).includes(command) && (
        <Button onClick={() => setOpen(true)}>{RUN_COMMANDS[command].label}</Button>
      )}
      {isOpen && (
        <RunDialog
          command={command}
          jobId={job.id}
          trials={job.totals.trials}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  )
}
