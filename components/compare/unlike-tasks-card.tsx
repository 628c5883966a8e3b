import type { ComponentProps, ReactNode } from 'react'
import { Card } from '@/components/ui/card'
import { Pager } from '@/components/ui/pager'
import { Table } from '@/components/ui/table'
import { explainLeftOut } from '@/lib/results/compare/caveats'
import type { UnlikeList } from '@/lib/results/compare/overview'
import type { LeftOutTask } from '@/lib/results/schemas/comparison'
import type { LabelledJob } from '@/lib/results/job-label'

const HEADINGS: Record<UnlikeList, { title: string; note: string }> = {
  left_out: {
    title: 'Tasks left out',
    note: 'These are not the same in every Job. A pin is a hash of a Task’s data, Environment and Verifiers.',
  },
  mismatched: {
    title: 'Tasks matched by name alone',
    note: 'These are in the figures, although their pins differ.',
  },
}

interface UnlikeTasksCardProps {
  list: UnlikeList
  tasks: readonly LeftOutTask[]
  jobs: readonly LabelledJob[]
  actions?: ReactNode
  paging: ComponentProps<typeof Pager>
}

export function UnlikeTasksCard({ list, tasks, jobs, actions, paging }: UnlikeTasksCardProps): ReactNode {
  return (
    <Card {...HEADINGS[list]} actions={actions}>
      <Table label={HEADINGS[list].title}>
        <thead>
          <tr>
            <th scope="col" className="w-1/2 lg:w-1/3">
              Task
            </th>
            <th scope="col">What differs</th>
          </tr>
        </thead>
        <tbody>
          {tasks.map((task) => (
            <tr key={task.name} className="wrap-anywhere">
              <th scope="row">{task.name}</th>
              <td className="text-muted">{explainLeftOut(task, jobs)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      <Pager {...paging} />
    </Card>
  )
}
