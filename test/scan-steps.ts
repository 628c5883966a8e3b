import { scanForLeaks } from '@/lib/diagnostics/leak-scan'
import type { Step } from '@/lib/domain/recorder'

/** The leak scan of each finished execution among a Job's steps, with no database involved. */
export async function scanSteps(steps: Step[]) {
  const { job } = steps.find((step) => step.type === 'plan_job')!
  const tasks = steps.flatMap((step) => (step.type === 'plan_trials' ? step.tasks : []))
  const appended = steps.filter((step) => step.type === 'append_records')
  const finished = steps.filter((step) => step.type === 'finish_execution')
  return Promise.all(
    finished.map(async ({ trial_id, execution_id, receipt }) => {
      const own = appended.filter((step) => step.trial_id === trial_id && step.execution_id === execution_id)
      const scan = await scanForLeaks({
        task: tasks.find(({ name }) => name === receipt.task_pin.name)!,
        agent: job.agents.find(({ name }) => name === receipt.agent_name)!,
        isImport: job.origin.kind === 'import',
        readRecords: () => own.flatMap(({ records }) => records),
      })
      return { ...scan, receipt }
    }),
  )
}
