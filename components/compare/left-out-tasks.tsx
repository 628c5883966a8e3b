import { type ReactNode, useState } from 'react'
import { Card } from '@/components/ui/card'
import { Pager } from '@/components/ui/pager'
import { Table } from '@/components/ui/table'
import type { LabelledJob } from '@/lib/results/job-label'
import { explainLeftOut } from '@/lib/results/compare/caveats'
import type { LeftOutTask } from '@/lib/results/compare/shared-tasks'

const PAGE_SIZE = 20

export function LeftOutTasks({
  left_out,
  jobs,
}: {
  left_out: LeftOutTask[]
  jobs: LabelledJob[]
}): ReactNode {
  const [wanted, setPage] = useState(1)
  const page = Math.min(wanted, Math.ceil(left_out.length / PAGE_SIZE))
  return (
    <Card
      title="Tasks left out"
      note="A Task is compared only where its pin, a hash of its data, Environment and Verifiers, is the same in every Job."
    >
      <Table label="Tasks left out">
        <thead>
          <tr>
            <th scope="col" className="w-1/3">
              Task
            </th>
            <th scope="col">Why</th>
          </tr>
        </thead>
        <tbody>
          {left_out.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((task) => (
            <tr key={task.name} className="wrap-anywhere">
              <th scope="row">{task.name}</th>
              <td className="text-muted">{explainLeftOut(task, jobs)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      <Pager page={page} pageSize={PAGE_SIZE} total={left_out.length} onPage={setPage} />
    </Card>
  )
}
