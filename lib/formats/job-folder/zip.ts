import { sep } from 'node:path'
import { Readable } from 'node:stream'
import { ZipFile } from 'yazl'
import type { Step } from '@/lib/domain/recorder'
import { type ArtifactContent, isFile } from '@/lib/domain/trial/artifact'
import { FilesInMemory } from './folder-files'
import { executionDirectory } from './layout'
import { createFolderRecorder } from './writer'

/** How far the writing may run ahead of whoever reads the zip. */
const MAX_BYTES_AHEAD = 1_000_000
/** Setting up the compression costs more than it saves on a file below this size. */
const LEAST_COMPRESSED_BYTES = 500

async function* filesOf(name: string, steps: AsyncIterable<Step>): AsyncGenerator<[string, ArtifactContent]> {
  const files = new FilesInMemory()
  const recorder = createFolderRecorder(name, { isCopy: true, files })
  for await (const step of steps) {
    await recorder.record(step)
    if (step.type === 'finish_execution') yield* files.take(executionDirectory(name, step))
  }
  await recorder.flush()
  yield* files.take()
}

async function fill(zip: ZipFile, files: AsyncIterable<[string, ArtifactContent]>): Promise<void> {
  const output = zip.outputStream as Readable
  let wake = (): void => {}
  output.once('close', () => wake())
  let bytesAhead = 0
  // yazl looks through all its entries for each next one, so those that are out are kept from it until the end.
  // That list is private, which is why yazl's version is pinned.
  const queue = zip as ZipFile & { entries: unknown[] }
  const written: unknown[][] = []
  for await (const [file, content] of files) {
    if (output.destroyed) return
    const path = file.replaceAll(sep, '/')
    if (isFile(content)) {
      zip.addFile(content.file, path)
      continue
    }
    const bytes = Buffer.from(content)
    const options = { compress: bytes.length >= LEAST_COMPRESSED_BYTES }
    if ((bytesAhead += bytes.length) < MAX_BYTES_AHEAD) {
      zip.addBuffer(bytes, path, options)
      continue
    }
    bytesAhead = 0
    // Only a stream waits for the reader, and is asked for once all before it is out.
    await new Promise<void>((resolve) => {
      wake = resolve
      zip.addReadStreamLazy(path, options, (give) => {
        written.push(queue.entries.splice(0, queue.entries.length - 1))
        give(null, Readable.from(bytes))
        resolve()
      })
    })
  }
  queue.entries = [...written.flat(), ...queue.entries]
  zip.end()
}

/** A Job folder of this name as a zip, made as it is read. A failure ends the stream short of a zip that would open. */
export function zipJobFolder(name: string, steps: AsyncIterable<Step>): Readable {
  const zip = new ZipFile()
  const output = zip.outputStream as Readable
  const fail = (error: Error): void => void output.destroy(error)
  zip.on('error', fail)
  fill(zip, filesOf(name, steps)).catch(fail)
  return output
}
