import { existsSync, realpathSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import { z } from 'zod'
import { TrialbookError } from '@/lib/domain/errors'
import { isRescore, type JobPlan } from '@/lib/domain/job/plan'
import { findDocument, replaceDocument } from '@/lib/formats/job-folder/documents'
import { INPUTS_FILE } from '@/lib/formats/job-folder/layout'
import type { Snapshot } from '../pins/snapshot'

const names = z.array(z.string()).optional()
const count = z.int().positive().optional()

export const overridesSchema = z.object({
  models: names,
  agents: names,
  tasks: names,
  attempts: count,
  concurrency: count,
})

/** With the snapshot, all that it takes to run a Job again. */
const inputsSchema = z.object({
  /** Where the snapshot's files were. */
  source_root: z.string(),
  working_directory: z.string(),
  overrides: overridesSchema.extend({
    sample: z.object({ size: z.int().positive(), seed: z.string() }).optional(),
  }),
  retries: z.int().nonnegative(),
  /** The one input that a resume may change. */
  max_spend_usd: z.number().positive().optional(),
  model_free_agents: z.array(z.string()),
})
export type PinnedInputs = z.infer<typeof inputsSchema>

/** A cap in dollars, or `none` to lift one. Left out, a Job keeps the cap that it has. */
export type SpendCap = number | 'none'

export function withCap(inputs: PinnedInputs, cap: SpendCap | undefined): PinnedInputs {
  return cap === undefined ? inputs : { ...inputs, max_spend_usd: cap === 'none' ? undefined : cap }
}

export function sourceRootOf(file: string, { evalFile }: Snapshot): string {
  return resolve(realpathSync(file), ...evalFile.split('/').map(() => '..'))
}

export function writeInputs(directory: string, inputs: PinnedInputs): void {
  replaceDocument(join(directory, INPUTS_FILE), inputs)
}

/** Code that came from elsewhere is never run. */
export function assertWasRun(job: JobPlan): void {
  const { id, origin } = job
  if (origin.kind === 'run' || isRescore(job)) return
  const problem = `The Job ${id} was imported from ${origin.format}, so Trialbook cannot run or cancel it.`
  throw new TrialbookError('conflict', problem)
}

/** A rescore ran no Agent, so it has none to run again. Returns the eval's path within the Job's sources. */
export function requireAgentsEval(job: JobPlan): string {
  const { id, origin, link } = job
  if (origin.kind === 'run' && !isRescore(job)) return origin.eval_file
  throw new TrialbookError(
    'conflict',
    `The Job ${id} is a rescore, which runs no Agent and is neither resumed nor rerun. ` +
      `To score the original again: npx trialbook job rescore ${link?.job_id} FILE`,
  )
}

/** When the project has moved, the working directory stands in for the one that is gone. */
export function readInputs(directory: string): PinnedInputs {
  const inputs = findDocument(join(directory, INPUTS_FILE), inputsSchema)
  if (!inputs) {
    throw new TrialbookError(
      'conflict',
      `This Job was not run from an eval file: ${directory} has no ${INPUTS_FILE}.`,
    )
  }
  const { source_root, working_directory } = inputs
  if (existsSync(working_directory)) return inputs
  return {
    ...inputs,
    source_root: existsSync(source_root) ? source_root : resolve(relative(working_directory, source_root)),
    working_directory: process.cwd(),
  }
}
