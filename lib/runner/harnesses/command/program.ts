import { readFile } from 'node:fs/promises'
import { relative, resolve } from 'node:path'
import type { Harness } from '@/lib/contracts/harness'
import type { GivenTask } from '@/lib/contracts/task'
import { digestOfBytes } from '@/lib/values/hash'
import { ExecutionFailure } from '../../failure'
import { keepSecretsOf, keepSecretsOfFile } from '../../models/keys'
import type { FileReader, FileSet } from '../../sandbox/file-set'
import { filesNamedBy, resolveWord, type ProgramFile, readProgramFiles } from './program-files'

interface ProgramSettings {
  /** As the author wrote it. */
  command: readonly string[]
  files: readonly string[]
  env: Record<string, string | undefined>
  /** By default it runs in the Task's container, if there is one. */
  inContainer?: boolean
  startingFiles?: (task: GivenTask, reader: FileReader) => FileSet
  /** Where its paths start from. */
  folder: string
}

/** What a command Harness runs, and the files that it was pinned with. */
export class Program {
  pinned: readonly ProgramFile[] = []

  constructor(readonly settings: ProgramSettings) {
    keepSecretsOf(settings.env)
  }

  /** The command as it can be run from any folder. */
  words(): string[] {
    const { command, folder } = this.settings
    return command.map((word, index) => resolveWord(word, index, folder))
  }

  /** Reads the files once, so that the pin and the snapshot describe the same bytes. */
  pinFiles(): readonly ProgramFile[] {
    const { command, files, folder } = this.settings
    this.pinned = readProgramFiles([
      ...filesNamedBy(command, folder),
      ...files.map((path) => resolve(folder, path)),
    ])
    for (const { path, bytes } of this.pinned) keepSecretsOfFile(path, bytes)
    return this.pinned
  }

  digests(): string[][] {
    return this.pinned.map(({ path, bytes }) => [relative(this.settings.folder, path), digestOfBytes(bytes)])
  }

  /** Unlike a module, a program is read anew for each execution, which an edit would let run under the old pin. */
  async assertUnchanged(): Promise<void> {
    for (const { path, bytes } of this.pinned) {
      if ((await readFile(path).catch(() => null))?.equals(bytes)) continue
      const problem = `${relative('.', path)} has changed since the Job began, so it no longer matches its pin.`
      throw new ExecutionFailure('configuration', problem)
    }
  }
}

const programs = new WeakMap<object, Program>()

/** A marker that the runner replaces with the program. Wrapping it would leave the files unpinned, so calling it throws. */
export function harnessOf(program: Program): Harness {
  const harness = (): never => {
    throw new ExecutionFailure(
      'configuration',
      "commandHarness(…) must itself be the Agent's `harness`, and cannot be called.",
    )
  }
  programs.set(harness, program)
  return harness
}

export function programOf(harness: object | undefined): Program | undefined {
  return harness && programs.get(harness)
}
