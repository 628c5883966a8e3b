import { useMutation } from '@tanstack/react-query'
import { LoaderCircle, Play } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { countOf, formatCount } from '@/lib/domain/format'
import { MAX_ATTEMPTS } from '@/lib/domain/job/attempts'
import { type EvalChoices, type NewJobRequest, refuseSize } from '@/lib/domain/job/launch'
import { AgentName } from '../ui/agent-name'
import { Button } from '../ui/button'
import { Card } from '../ui/card'
import { ChoiceList } from './choice-list'
import { readCap, SpendCapField } from './spend-cap-field'
import { TaskPicker } from './task-picker'

interface NewJobFormProps {
  choices: EvalChoices
  onStart: (request: Omit<NewJobRequest, 'file'>) => Promise<void>
}

export function NewJobForm({ choices, onStart }: NewJobFormProps): ReactNode {
  const [agents, setAgents] = useState<ReadonlySet<number>>(() => new Set(choices.agents.keys()))
  const [tasks, setTasks] = useState<ReadonlySet<number>>(() => new Set(choices.tasks.keys()))
  const [attemptsText, setAttemptsText] = useState(String(choices.attempts))
  const [name, setName] = useState('')
  const [cap, setCap] = useState('')
  const { mutate, isPending, isSuccess, error } = useMutation({ mutationFn: onStart })
  const attempts = /^\d{1,9}$/.test(attemptsText) ? Number(attemptsText) : 0
  const trials = agents.size * tasks.size * attempts
  const tooLarge = refuseSize(trials)
  const problem = tooLarge ?? error?.message
  const isStarting = isPending || isSuccess
  const agentItems = choices.agents.map((agent, position) => ({
    position,
    name: agent.name,
    label: <AgentName agent={agent} />,
    detail: agent.model === agent.name ? null : agent.model,
  }))
  return (
    <form
      className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[minmax(0,1fr)_19rem]"
      onSubmit={(event) => {
        event.preventDefault()
        const choice = { digest: choices.digest, agents: [...agents], tasks: [...tasks] }
        mutate({ choice, attempts, name: name.trim() || undefined, maxSpendUsd: readCap(cap) })
      }}
    >
      <div className="space-y-4">
        <Card title="Agents" note={`${agents.size} of ${formatCount(choices.agents.length)} chosen`}>
          <ChoiceList items={agentItems} chosen={agents} onChange={setAgents} />
        </Card>
        <TaskPicker tasks={choices.tasks} chosen={tasks} onChange={setTasks} />
      </div>
      <Card className="space-y-3 p-4 lg:sticky lg:top-27">
        <label className="block space-y-1">
          <span className="block font-medium">Attempts</span>
          <input
            type="number"
            required
            min={1}
            max={MAX_ATTEMPTS}
            value={attemptsText}
            onChange={({ target }) => setAttemptsText(target.value)}
            className="field w-full"
          />
        </label>
        <label className="block space-y-1">
          <span className="block font-medium">Name</span>
          <input
            placeholder={choices.name}
            value={name}
            onChange={({ target }) => setName(target.value)}
            className="field w-full"
          />
        </label>
        <SpendCapField text={cap} onChange={setCap} />
        <p role="status" className="border-t pt-3 tabular-nums">
          <span className="block text-lg font-semibold">{countOf(trials, 'Trial')}</span>{' '}
          <span className="text-muted">
            {countOf(agents.size, 'Agent')} × {countOf(tasks.size, 'Task')} × {countOf(attempts, 'attempt')}
          </span>
        </p>
        {problem && (
          <p role="alert" className="wrap-anywhere whitespace-pre-wrap text-bad">
            {problem}
          </p>
        )}
        <Button
          type="submit"
          variant="primary"
          className="w-full"
          disabled={isStarting || trials === 0 || tooLarge !== null}
        >
          {isStarting ? (
            <LoaderCircle className="size-3.5 motion-safe:animate-spin" />
          ) : (
            <Play className="size-3.5" />
          )}
          {isStarting ? 'Starting' : 'Start Job'}
        </Button>
      </Card>
    </form>
  )
}
