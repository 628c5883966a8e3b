import type { ReactNode } from 'react'
import type { JobSample } from '@/lib/domain/job/plan'
import { describeProjection, describeSample } from '@/lib/results/projection'
import type { Projection } from '@/lib/results/schemas/job'
import { Notice } from '../../ui/notice'

export function Pilot({
  sample,
  projection,
}: {
  sample: JobSample
  projection: Projection | null
}): ReactNode {
  const [basis, ...figures] = describeProjection(sample, projection)
  return (
    <Notice tone="info">
      <p>
        {describeSample(sample)} {basis}
      </p>
      {figures.map((figure) => (
        <p key={figure} className="font-medium tabular-nums">
          {figure}
        </p>
      ))}
    </Notice>
  )
}
