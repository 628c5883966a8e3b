import { FlaskConical } from 'lucide-react'
import type { ReactNode } from 'react'
import { Command } from '../ui/copyable'
import { EmptyState } from '../ui/empty-state'

export function NoJobs(): ReactNode {
  return (
    <EmptyState icon={FlaskConical} title="No Jobs yet">
      <p>Run one of these in the folder where this server was started. The Job appears here as it runs.</p>
      <dl className="grid items-center gap-x-4 gap-y-2 text-left sm:grid-cols-[auto_auto]">
        <dt>Run an eval</dt>
        <dd>
          <Command>npx trialbook run FILE</Command>
        </dd>
        <dt>Open a run that you have</dt>
        <dd>
          <Command>npx trialbook import PATH</Command>
        </dd>
      </dl>
    </EmptyState>
  )
}
