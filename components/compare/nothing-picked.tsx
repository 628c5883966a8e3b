import { ChartNoAxesColumn } from 'lucide-react'
import type { ReactNode } from 'react'
import { Card } from '@/components/ui/card'
import { Command } from '@/components/ui/copyable'
import { EmptyState } from '@/components/ui/empty-state'

/** `children` is the list to pick from. */
export function NothingPicked({ hasJobs, children }: { hasJobs: boolean; children: ReactNode }): ReactNode {
  if (!hasJobs) {
    return (
      <Card>
        <EmptyState icon={ChartNoAxesColumn} title="No Jobs to compare yet">
          <p>Run an eval, or import a run that you already have. It appears here by itself.</p>
          <Command>npx trialbook run FILE</Command>
          <Command>npx trialbook import PATH</Command>
        </EmptyState>
      </Card>
    )
  }
  return (
    <EmptyState icon={ChartNoAxesColumn} title="Pick a Job to start">
      <p>See the score, cost and latency of its Agents, then add other Jobs that ran the same Tasks.</p>
      <Card className="mt-2 w-full text-left text-ink">{children}</Card>
    </EmptyState>
  )
}
