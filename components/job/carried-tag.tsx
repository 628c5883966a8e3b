import type { ReactNode } from 'react'
import type { JobPlan } from '@/lib/domain/job/plan'
import { formatCount } from '@/lib/values/format'
import { Tag } from '../ui/tag'

/** Marks a Trial, or `count` of an Agent's. In a rescore it would mark them all, and the Job's heading says so once. */
export function CarriedTag({ plan, count }: { plan: Pick<JobPlan, 'link'>; count?: number }): ReactNode {
  if (plan.link?.kind !== 'reuse') return null
  return (
    <Tag title="The Agent ran in an earlier Job, so this is no new sample">
      {count !== undefined && `${formatCount(count)} `}carried over
    </Tag>
  )
}
