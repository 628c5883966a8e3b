import { createWriteStream, lstatSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import type { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { messageOf, TrialbookError } from '@/lib/domain/errors'

function refuseExisting(path: string): void {
  if (!lstatSync(path, { throwIfNoEntry: false })) return
  throw new TrialbookError(
    'conflict',
    `${path} is there already. Remove it, or choose another path with --out.`,
  )
}

/** Has `write` make a file or folder beside `path`, and moves it there once it is whole. It replaces nothing. */
export async function writeNew(path: string, write: (staged: string) => Promise<void>): Promise<void> {
  let stage: string | undefined
  try {
    refuseExisting(path)
    const parent = dirname(resolve(path))
    mkdirSync(parent, { recursive: true })
    stage = mkdtempSync(join(parent, '.trialbook-export-'))
    await write(join(stage, 'export'))
    refuseExisting(path)
    renameSync(join(stage, 'export'), resolve(path))
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error
    throw new TrialbookError('unavailable', `${path} could not be written: ${messageOf(error)}`, {
      cause: error,
    })
  } finally {
    if (stage) rmSync(stage, { recursive: true, force: true })
  }
}

export function writeNewFile(path: string, open: () => Promise<Readable>): Promise<void> {
  return writeNew(path, async (staged) => pipeline(await open(), createWriteStream(staged)))
}

/** Stops quietly when a reader that has seen enough closes the pipe. */
export async function printStream(content: Readable): Promise<void> {
  for await (const chunk of content) {
    if (await new Promise((done) => process.stdout.write(chunk as Buffer, done))) return
  }
}
