import { z } from 'zod'
import type { Harness } from '@/lib/contracts/harness'
import { TrialbookError } from '@/lib/domain/errors'
import { harnessOf, Program } from '@/lib/runner/harnesses/command/program'
import { describeIssues } from '@/lib/runner/load/issues'
import { callerOf, pathFrom } from './caller'

export interface CommandHarnessOptions {
  /** The program and its arguments. No shell reads them. Those that name a file of yours are pinned. */
  command: readonly string[]
  /** The program's other files and folders, to be pinned too. */
  files?: readonly string[]
  /** More variables for the program. It inherits none that looks like a secret. */
  env?: Record<string, string | undefined>
}

const text = z.string().refine((value) => !value.includes('\0'), 'cannot hold a NUL character')
const LIST = "must be a list, such as ['python3', 'agent.py']"

const optionsSchema = z.strictObject({
  command: z.array(text, LIST).refine(([program]) => program, LIST),
  files: z.array(text).default([]),
  env: z.record(text, text.optional()).default({}),
})

/** Runs a program in any language for each Trial. Its paths start from the file that calls this. */
export function commandHarness(options: CommandHarnessOptions): Harness {
  const { data, error } = optionsSchema.safeParse(options)
  if (error)
    throw new TrialbookError('usage', `The options of commandHarness: ${describeIssues(error.issues)}`)
  return harnessOf(new Program({ ...data, folder: pathFrom(callerOf(commandHarness), '.') }))
}
