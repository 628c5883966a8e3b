import type { ReactNode } from 'react'
import type { JobPlan } from '@/lib/domain/job/plan'
import type { ListedTask } from '@/lib/page-api/answers'
import { formatScore, UNKNOWN } from '@/lib/values/format'
import { labelVerifier } from '@/lib/viewing/labels'
import { AgentName } from '../ui/agent-name'
import { ShortId } from '../ui/copyable'
import { Table } from '../ui/table'
import { TaskName } from '../ui/task-name'

const TASK_PINS = [
  ['content_hash', 'Whole Task'],
  ['data', 'Its data'],
  ['environment', 'Its Environment'],
  ['verifiers', 'Its Verifiers'],
] as const

function PinCell({ label, digest }: { label?: string; digest: string | null }): ReactNode {
  return (
    <td data-label={label} className="max-sm:ml-auto sm:py-1">
      {digest ? <ShortId id={digest} /> : <span className="text-muted">{UNKNOWN}</span>}
    </td>
  )
}

interface InputRowProps {
  kind: string
  name: ReactNode
  detail?: string | null
  digest: string | null
}

function InputRow({ kind, name, detail, digest }: InputRowProps): ReactNode {
  return (
    <tr>
      <td className="text-muted">{kind}</td>
      <th scope="row" className="max-sm:basis-1/2!">
        {name}
      </th>
      <td className="text-muted">{detail}</td>
      <PinCell digest={digest} />
    </tr>
  )
}

export function Pins({ plan, tasks }: { plan: JobPlan; tasks: ListedTask[] }): ReactNode {
  const harnesses = new Map(
    plan.agents.flatMap(({ harness, harness_hash }) => (harness ? [[harness, harness_hash]] : [])),
  )
  return (
    <div className="space-y-4 pt-3">
      <p className="px-4 text-muted">
        A pin is a hash of what ran, so it changes when that does. Two Jobs are compared only on the Tasks
        whose pins are equal.
      </p>
      <Table label="Pins of the Job" className="folding">
        <thead>
          <tr>
            <th>Part</th>
            <th>Name</th>
            <th>Detail</th>
            <th>Pin</th>
          </tr>
        </thead>
        <tbody>
          <InputRow kind="Benchmark" name={plan.benchmark.name} digest={plan.benchmark.content_hash} />
          {plan.agents.map((agent) => (
            <InputRow
              key={agent.name}
              kind="Agent"
              name={<AgentName agent={agent} />}
              detail={[agent.model, agent.version && `version ${agent.version}`].filter(Boolean).join(', ')}
              digest={agent.content_hash}
            />
          ))}
          {[...harnesses].map(([name, digest]) => (
            <InputRow key={name} kind="Harness" name={name} digest={digest} />
          ))}
          {plan.verifiers.map(({ name, kind, simulated, model, weight, minimum, content_hash }) => (
            <InputRow
              key={name}
              kind="Verifier"
              name={name}
              detail={`${labelVerifier({ kind, simulated })}${model ? ` ${model}` : ''}, weight ${weight}${minimum === null ? '' : `, passes at ${formatScore(minimum)}`}`}
              digest={content_hash}
            />
          ))}
        </tbody>
      </Table>
      <Table label="Pins of the Tasks" className="folding line-by-line">
        <thead>
          <tr>
            <th>Task</th>
            {TASK_PINS.map(([part, label]) => (
              <th key={part}>{label}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {tasks.map(({ name, start, pin }) => (
            <tr key={name}>
              <th scope="row" className="sm:w-1/2 sm:max-w-0">
                <TaskName name={name} start={start} />
              </th>
              {TASK_PINS.map(([part, label]) => (
                <PinCell key={part} label={label} digest={pin[part]} />
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
    </div>
  )
}
