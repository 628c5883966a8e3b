import type { JobControls } from '@/lib/domain/job/launch'
import { isBeingRun } from '@/lib/domain/job/status'
import { isRescore, type JobPlan } from '@/lib/domain/job/plan'
import type { JobSummary } from '@/lib/page-api/answers'
import { SERVE_EVALS_COMMAND } from './no-evals'

export const RUN_COMMANDS = {
  cancel: { label: 'Cancel Job', title: 'Cancel the Job?', verb: 'cancel' },
  retry: { label: 'Retry errors', title: 'Retry the infrastructure errors', verb: 'resume' },
  resume: { label: 'Resume', title: 'Resume the Job', verb: 'resume' },
  rerun: { label: 'Rerun', title: 'Rerun the Job', verb: 'rerun' },
  rescore: { label: 'Rescore', title: 'Rescore the Job', verb: 'rescore' },
}
export type RunCommand = keyof typeof RUN_COMMANDS

/** An import has no code, and a rescore ran no Agent. */
export function ranAgents(plan: JobPlan): boolean {
  return plan.origin.kind === 'run' && !isRescore(plan)
}

/** What makes sense for a Job as it stands, whoever has its code. */
export function commandsFor(job: JobSummary): RunCommand[] {
  const { plan, totals, interrupted } = job
  const hasAgents = ranAgents(plan)
  const isIdle = !isBeingRun(job)
  const applies: Record<RunCommand, boolean> = {
    cancel: hasAgents ? job.status === 'running' : isRescore(plan) && !isIdle,
    retry:
      hasAgents &&
      isIdle &&
      !interrupted &&
      totals.agents.some(({ outcomes }) => outcomes.infrastructure_error),
    resume: hasAgents && isIdle && (interrupted || Boolean(totals.statuses.cancelled)),
    rerun: hasAgents,
    rescore: isIdle && totals.trials > 0,
  }
  return (Object.keys(applies) as RunCommand[]).filter((command) => applies[command])
}

/** What to do in a terminal, or null where the server can do it. */
export function referToTerminal(
  command: RunCommand,
  { file, evals, isOwn }: JobControls,
  { jobId, trialId }: { jobId: string; trialId?: string },
): { text: string; command: string } | null {
  const needsOwnJob = command !== 'rerun' && command !== 'rescore'
  const hasCode = command === 'cancel' || (file !== null && evals !== null)
  if (hasCode && (isOwn || !needsOwnJob)) return null
  const subject = trialId ? `trial rerun ${trialId}` : `job ${RUN_COMMANDS[command].verb} ${jobId}`
  if (command === 'rescore') {
    const text = 'This server does not have the Job’s code. Run this with your file of Verifiers as FILE:'
    return { text, command: `npx trialbook ${subject} FILE` }
  }
  if (file === null || (needsOwnJob && !isOwn)) {
    const text = 'The Job did not come from this server’s evals. Run this where it was started:'
    return { text, command: `npx trialbook ${subject}` }
  }
  const text = `This server has no directory of evals. Start it with the one that holds ${file}:`
  return { text, command: SERVE_EVALS_COMMAND }
}
