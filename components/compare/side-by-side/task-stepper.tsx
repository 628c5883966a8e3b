import type { ReactNode } from 'react'
import { StepLink } from '@/components/ui/step-link'
import type { NeighbouringTasks } from '@/lib/page-api/answers'
import type { DifferenceFilter, TrialPair } from '@/lib/results/compare/differences'
import { formatCount } from '@/lib/values/format'

const LIST_NAMES: Record<DifferenceFilter, string> = {
  different: 'that differ',
  regressions: 'regressions',
  improvements: 'improvements',
  inconsistent: 'inconsistent',
  all: 'Tasks',
}

interface TaskStepperProps {
  tasks: NeighbouringTasks | undefined
  hrefOf: (trials: TrialPair) => string
}

export function TaskStepper({ tasks, hrefOf }: TaskStepperProps): ReactNode {
  if (!tasks || !(tasks.previous ?? tasks.next)) return null
  const { place, total, show } = tasks
  const step = (side: 'previous' | 'next'): ReactNode => {
    const to = tasks[side]
    return <StepLink side={side} noun="Task" to={to && { href: hrefOf(to.trials), name: to.task }} />
  }
  return (
    <nav aria-label="Other Tasks" className="flex items-center">
      {step('previous')}
      <span className="px-1 whitespace-nowrap text-muted tabular-nums">
        {place !== null && `${formatCount(place)} of `}
        {formatCount(total)} {LIST_NAMES[show]}
      </span>
      {step('next')}
    </nav>
  )
}
