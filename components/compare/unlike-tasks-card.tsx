import type { ComponentProps, ReactNode } from 'react'
import { Card } from '@/components/ui/card'
import { Pager } from '@/components/ui/pager'
import { Table } from '@/components/ui/table'
import { TaskName } from '@/components/ui/task-name'
import type { UnlikeTask } from '@/lib/page-api/answers'
import type { UnlikeList } from '@/lib/results/compare/left-out'

const HEADINGS: Record<UnlikeList, { title: string; note: string }> = {
  left_out: { title: 'Tasks left out', note: 'These are not the same in every Job.' },
  unscored: {
    title: 'Tasks without a score',
    note: 'Each is left out of the score and the verdicts of the Agents named.',
  },
  mismatched: {
    title: 'Tasks matched by name alone',
    note: 'These are in the figures, although they have changed.',
  },
}

interface UnlikeTasksCardProps {
  list: UnlikeList
  /** Undefined until they are read. */
  tasks: readonly UnlikeTask[] | undefined
  actions?: ReactNode
  paging: ComponentProps<typeof Pager>
}

export function UnlikeTasksCard({ list, tasks, actions, paging }: UnlikeTasksCardProps): ReactNode {
  return (
    <Card {...HEADINGS[list]} actions={actions}>
      <Table label={HEADINGS[list].title} className="table-fixed">
        <thead>
          <tr>
            <th scope="col">Task</th>
            <th scope="col">Why</th>
          </tr>
        </thead>
        <tbody>
          {tasks?.map(({ name, start, reason }, index) => (
            <tr key={index}>
              <th scope="row">
                <TaskName name={name} start={start} />
              </th>
              <td className="wrap-anywhere">{reason}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      {!tasks && <p className="border-t px-4 py-8 text-center text-muted">Reading the Tasks…</p>}
      <Pager {...paging} />
    </Card>
  )
}
