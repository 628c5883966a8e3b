import { CommanderError } from 'commander'
import { loadOwnVariables } from '@/lib/system/env-file'
import { asExpected } from '@/lib/system/outage'
import { printNote } from './output'
import { createProgram } from './program'

const FAILED = 1
const WRONG_USAGE = 2

function reportFailure(error: unknown): number {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_USAGE
  const expected = asExpected(error)
  if (expected) {
    printNote(`error: ${expected.message}`)
    return expected.code === 'usage' ? WRONG_USAGE : FAILED
  }
  console.error('Trialbook met an error that it did not expect:\n', error)
  return FAILED
}

// A reader that has seen enough, such as `head`, closes the pipe.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error
})

try {
  await createProgram().hook('preAction', loadOwnVariables).parseAsync()
} catch (error) {
  process.exitCode = reportFailure(error)
}
