import { sep } from 'node:path'
import { Readable } from 'node:stream'
import { ZipFile } from 'yazl'
import type { Step } from '@/lib/domain/recorder'
import { type ArtifactContent, isFile } from '@/lib/domain/trial/artifact'
import { FilesInMemory } from './folder-files'
import { executionDirectory } from './layout'
import { createFolderRecorder } from './writer'

/** The writing runs at most twice this far ahead of whoever reads the zip. */
const STRETCH_BYTES = 1_000_000
/** Setting up the compression costs more than it saves on a file below this size. */
const LEAST_COMPRESSED_BYTES = 500
const QUICKEST_LEVEL = 1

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
  const closed = new Promise<void>((resolve) => output.once('close', resolve))
  let lastStretchRead = Promise.resolve()
  let stretchBytes = 0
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
    const options = { compressionLevel: bytes.length < LEAST_COMPRESSED_BYTES ? 0 : QUICKEST_LEVEL }
    if ((stretchBytes += bytes.length) < STRETCH_BYTES) {
      zip.addBuffer(bytes, path, options)
      continue
    }
    stretchBytes = 0
    await Promise.race([lastStretchRead, closed])
    // Only a stream waits for the reader, and is asked for once all before it is out.
    lastStretchRead = new Promise<void>((resolve) => {
      const before = queue.entries.length
      zip.addReadStreamLazy(path, options, (give) => {
        written.push(queue.entries.splice(0, before))
        give(null, Readable.from(bytes))
        resolve()
      })
    })
  }
  await Promise.race([lastStretchRead, closed])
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
