import { useMutation } from '@tanstack/react-query'
import { LoaderCircle, Play } from 'lucide-react'
import type { ReactNode } from 'react'
import { MAX_ATTEMPTS } from '@/lib/domain/job/attempts'
import { type EvalChoices, type NewJobRequest, refuseSize } from '@/lib/domain/job/launch'
import { countOf, formatCount } from '@/lib/values/format'
import { AgentName } from '../ui/agent-name'
import { Button } from '../ui/button'
import { Card } from '../ui/card'
import { useTabState } from '../ui/use-tab-state'
import { ChoiceList } from './choice-list'
import { type PreviewReuse, ReuseField, ReusePreview } from './reuse-field'
import { readCap, SpendCapField } from './spend-cap-field'
import { TaskPicker } from './task-picker'

/** The form as it is typed. */
interface Draft extends NonNullable<NewJobRequest['choice']> {
  attemptsText: string
  name: string
  cap: string
  /** The id of the Job to reuse. */
  reuse?: string
}

/** Agents and Tasks go by their places, so their choice holds only while the eval lists the same. */
function draftFor({ digest, agents, tasks, attempts }: EvalChoices, typed: Draft | null): Draft {
  if (typed?.digest === digest) return typed
  const all = { digest, agents: [...agents.keys()], tasks: [...tasks.keys()] }
  return { attemptsText: String(attempts), name: '', cap: '', ...typed, ...all }
}

interface NewJobFormProps {
  file: string
  choices: EvalChoices
  onStart: (request: Omit<NewJobRequest, 'file'>) => Promise<void>
  onPreview: PreviewReuse
}

function readAttempts(text: string): number {
  return /^\d{1,9}$/.test(text) ? Number(text) : 0
}

export function NewJobForm({ file, choices, onStart, onPreview }: NewJobFormProps): ReactNode {
  const [typed, setTyped] = useTabState<Draft>(`new-job/${file}`)
  const { mutate, variables, isPending, isSuccess, error } = useMutation({
    mutationFn: ({ attemptsText, name, cap, reuse, ...choice }: Draft) =>
      onStart({
        choice,
        attempts: readAttempts(attemptsText),
        name: name.trim() || undefined,
        maxSpendUsd: readCap(cap),
        reuse,
      }),
    onSuccess: () => setTyped(null),
  })
  // What was sent stays on screen until the Job's page is there.
  const draft = isPending || isSuccess ? variables : draftFor(choices, typed)
  const change = (changed: Partial<Draft>): void => setTyped({ ...draft, ...changed })
  const { attemptsText, name, cap, reuse: typedReuse, ...choice } = draft
  const reuse = choices.reusable.find(({ id }) => id === typedReuse)?.id
  const agents = new Set(draft.agents)
  const tasks = new Set(draft.tasks)
  const attempts = readAttempts(attemptsText)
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
        mutate({ ...draft, reuse })
      }}
    >
      <div className="space-y-4">
        <Card title="Agents" note={`${agents.size} of ${formatCount(choices.agents.length)} chosen`}>
          <ChoiceList
            items={agentItems}
            chosen={agents}
            onChange={(chosen) => change({ agents: [...chosen] })}
          />
        </Card>
        <TaskPicker
          tasks={choices.tasks}
          chosen={tasks}
          onChange={(chosen) => change({ tasks: [...chosen] })}
        />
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
            onChange={({ target }) => change({ attemptsText: target.value })}
            className="field w-full"
          />
        </label>
        <label className="block space-y-1">
          <span className="block font-medium">Name</span>
          <input
            placeholder={choices.name}
            value={name}
            onChange={({ target }) => change({ name: target.value })}
            className="field w-full"
          />
        </label>
        <ReuseField jobs={choices.reusable} jobId={reuse ?? ''} onChange={(id) => change({ reuse: id })} />
        <SpendCapField text={cap} onChange={(text) => change({ cap: text })} />
        <p role="status" className="border-t pt-3 tabular-nums">
          <span className="block text-lg font-semibold">{countOf(trials, 'Trial')}</span>{' '}
          <span className="text-muted">
            {countOf(agents.size, 'Agent')} × {countOf(tasks.size, 'Task')} × {countOf(attempts, 'attempt')}
          </span>
        </p>
        {reuse && trials > 0 && !tooLarge && (
          <ReusePreview file={file} request={{ choice, attempts, reuse }} preview={onPreview} />
        )}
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
