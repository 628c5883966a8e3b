import { constants, copyFileSync, existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Command } from 'commander'
import { messageOf, TrialbookError } from '@/lib/domain/errors'
import { packagePath } from '@/lib/system/package-root'
import { examples, jsonOption } from '../flags'
import { type OutputOptions, printResult } from '../output'

const STARTER = 'first.eval.ts'

/** As a shell must be given it. */
function asArgument(path: string): string {
  const operand = path.startsWith('-') ? `./${path}` : path
  return /^[\w./\\:-]+$/.test(operand) ? operand : `'${operand.replaceAll("'", `'\\''`)}'`
}

function init(directory: string, options: OutputOptions): void {
  const file = join(directory, STARTER)
  if (existsSync(file)) {
    throw new TrialbookError(
      'conflict',
      `${file} already exists, and was left as it is. Name another folder.`,
    )
  }
  try {
    mkdirSync(directory, { recursive: true })
    copyFileSync(packagePath('examples', 'starter', STARTER), file, constants.COPYFILE_EXCL)
  } catch (error) {
    throw new TrialbookError('unavailable', `${file} could not be written: ${messageOf(error)}`)
  }
  printResult(
    { file },
    options,
    () => `Wrote ${file}: three Tasks, a function to replace with your own, and one check.
It needs no key. Run it, and see which Task it gets wrong:

  npx trialbook run ${asArgument(file)}`,
  )
}

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description('write a small eval that runs at once')
    .argument('[dir]', 'the folder to write it in', '.')
    .addOption(jsonOption())
    .addHelpText('after', examples('init', 'init evals'))
    .action(init)
}
