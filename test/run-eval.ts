import { join } from 'node:path'
import type { FinishExecutionStep, Step } from '@/lib/domain/recorder'
import { findArtifactFiles } from '@/lib/formats/job-folder/artifact-files'
import { JobFolderReader } from '@/lib/formats/job-folder/reader'
import { runEvalFile, type RunRequest } from '@/lib/runner/run-eval-file'
import { jobDirectory } from '@/lib/system/settings'
import { temporaryFolder } from './temporary-folder'

/** A counter that ends at 3, truncates below 0, and breaks on 13. */
export const COUNTER = `{
  instructions: 'Count to three.',
  setup: () => ({ count: 0, secret: 'hidden-state' }),
  reset: () => ({ observation: 0 }),
  actions: { add: { description: 'Add.', arguments: z.object({ by: z.number() }), run({ by }, state) {
    if (by === 13) throw new Error('unlucky')
    state.count += by
    return { observation: state.count, reward: 0.5, terminated: state.count >= 3, truncated: state.count < 0 }
  } } },
}`

/** Runs a file, and reads the Job back from its folder, which checks every record against its schema. */
export async function runFile(file: string, request: Partial<RunRequest> = {}) {
  const home = temporaryFolder()
  const report = await runEvalFile({ file, settings: { home }, ...request })
  const directory = jobDirectory(home, report.id)
  const steps: Step[] = []
  for await (const step of new JobFolderReader(directory).newSteps()) steps.push(step)

  /** The first Trial of an Agent, or the Trial with that id. */
  function trialOf(name: string) {
    const trial = report.trials.find(({ agent, id }) => agent === name || id === name)!
    const own = steps.filter((step) => 'trial_id' in step && step.trial_id === trial.id)
    const executions = own.filter((step): step is FinishExecutionStep => step.type === 'finish_execution')
    const records = own.flatMap((step) => (step.type === 'append_records' ? step.records : []))
    const codes = executions.map(({ result }) => result.error_code)
    const key = { trial_id: trial.id, execution_id: executions.length - 1 }
    const files = () => findArtifactFiles(directory, key)
    return { ...trial, files, executions, codes, records, ...executions.at(-1) }
  }
  return { report, directory, steps, trialOf }
}

/** Runs an eval of one Task with these properties, from a folder where nothing is installed. */
export function runEval(properties: string, request: Partial<RunRequest> = {}) {
  const source = `import { commandHarness, conversationEnvironment, defineEval, httpHarness, z } from 'trialbook'
export default defineEval({
  tasks: [{ name: 'one', input: 'Hello?', expected: 'Hi' }],
  verifiers: [{ name: 'always', check: () => true }],
  ${properties}
})`
  return runFile(join(temporaryFolder({ 'test.eval.ts': source }), 'test.eval.ts'), request)
}
