import { join } from 'node:path'
import { TrialbookError } from '@/lib/domain/errors'
import { mapByName } from '@/lib/domain/values/iterables'
import type { Overrides } from '../load/resolve-eval'
import { describePinChanges } from '../pins/compare'
import type { EvalPlan } from '../plan'
import { type OpenEval, type RunContext, withOpenEval } from './open-eval'
import { requireAgentsEval } from './pinned-inputs'
import type { RecordedJob } from './recorded-job'
import { withPinnedSources } from './restore-sources'

function namesOf(items: readonly { name: string }[]): string[] {
  return items.map(({ name }) => name)
}

/** What the Job pinned for the Agents and Tasks that were loaded. */
function pinnedPart({ job, tasks }: EvalPlan, loaded: EvalPlan): EvalPlan {
  const agentNames = new Set(namesOf(loaded.job.agents))
  const agents = job.agents.filter(({ name }) => agentNames.has(name))
  const pinned = [...loaded.tasks.values()].flatMap(({ name }) => tasks.get(name) ?? [])
  return { job: { ...job, agents }, tasks: mapByName(pinned) }
}

/** All that was loaded gets played, so here an Agent or a Task that the eval has gained is a change too. */
function findChange(recorded: RecordedJob, plan: EvalPlan, isWhole: boolean): string | null {
  const pinned = isWhole ? recorded : pinnedPart(recorded, plan)
  const changes = describePinChanges(pinned, plan)
  if (changes) return changes
  const hasSameTasks = isWhole
    ? plan.job.benchmark.content_hash === pinned.job.benchmark.content_hash
    : plan.tasks.size === pinned.tasks.size
  if (!hasSameTasks) return 'the list of Tasks has changed'
  const isSameCast = namesOf(plan.job.agents).join() === namesOf(pinned.job.agents).join()
  return isSameCast ? null : 'the list of Agents has changed'
}

/** Opens a Job's eval from its pinned inputs, whole or narrowed to a part, and makes sure that its pins hold. */
export function withPinnedEval<Result>(
  recorded: RecordedJob,
  { part, ...context }: RunContext & { part?: Overrides },
  work: (open: OpenEval) => Promise<Result>,
): Promise<Result> {
  const { directory, inputs } = recorded
  const evalFile = requireAgentsEval(recorded.job)
  const overrides = { ...inputs.overrides, attempts: recorded.job.attempts, ...part }
  return withPinnedSources(directory, inputs, (root) =>
    withOpenEval(
      { file: join(root, evalFile), overrides, cwd: inputs.working_directory },
      context,
      (open) => {
        const change = findChange(recorded, open.outline.plan, part === undefined)
        if (change === null) return work(open)
        throw new TrialbookError(
          'conflict',
          `The Job's pinned files no longer give the same eval: ${change}. It depends on something ` +
            'outside them, such as a variable, the time or another file. Restore that, or start anew with `npx trialbook run`.',
        )
      },
    ),
  )
}
