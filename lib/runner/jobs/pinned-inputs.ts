import { existsSync, mkdirSync, realpathSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import { z } from 'zod'
import { TrialbookError } from '@/lib/domain/errors'
import type { RunSettings } from '@/lib/domain/job/queued-run'
import { findDocument, replaceDocument } from '@/lib/formats/job-folder/documents'
import { INPUTS_FILE } from '@/lib/formats/job-folder/layout'
import type { Snapshot } from '../pins/snapshot'

const names = z.array(z.string()).optional()
const count = z.int().positive().optional()

export const overridesSchema = z.object({
  models: names,
  agents: names,
  tasks: names,
  taskTags: names,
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
  /** The Job folder that this Job reuses, where it was named by its path. */
  reused_folder: z.string().optional(),
})
export type PinnedInputs = z.infer<typeof inputsSchema>

/** Where an eval's files are, and a Job folder that it reuses. */
export type EvalLocation = Pick<PinnedInputs, 'source_root' | 'working_directory' | 'reused_folder'>

export function settingsOf({ overrides, retries, max_spend_usd }: PinnedInputs): RunSettings {
  return { overrides, retries, max_spend_usd: max_spend_usd ?? null }
}

export function sourceRootOf(file: string, { evalFile }: Snapshot): string {
  return resolve(realpathSync(file), ...evalFile.split('/').map(() => '..'))
}

export function locationOf(file: string, snapshot: Snapshot): EvalLocation {
  return { source_root: sourceRootOf(file, snapshot), working_directory: process.cwd() }
}

export function writeInputs(
  directory: string,
  inputs: Omit<PinnedInputs, keyof RunSettings> & RunSettings,
): void {
  mkdirSync(directory, { recursive: true })
  replaceDocument(join(directory, INPUTS_FILE), {
    ...inputs,
    max_spend_usd: inputs.max_spend_usd ?? undefined,
  })
}

/** Null unless the folder is of a Job that was run from an eval file. */
export function findInputs(directory: string): PinnedInputs | null {
  return findDocument(join(directory, INPUTS_FILE), inputsSchema)
}

/** When the project has moved, the working directory stands in for the one that is gone. */
export function readInputs(directory: string): PinnedInputs {
  const inputs = findInputs(directory)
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
