import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Readable } from 'node:stream'
import { ZipFile } from 'yazl'

function addFolder(zip: ZipFile, directory: string, name: string): void {
  for (const entry of readdirSync(directory, { withFileTypes: true })) {
    const [path, member] = [join(directory, entry.name), `${name}/${entry.name}`]
    if (entry.isDirectory()) addFolder(zip, path, member)
    else zip.addFile(path, member)
  }
}

/** A zip that unpacks to one folder of this name. Files are read one at a time, as the stream is. */
export function zipFolder(directory: string, name: string): Readable {
  const zip = new ZipFile()
  const output = zip.outputStream as Readable
  zip.on('error', (error: Error) => output.destroy(error))
  addFolder(zip, directory, name)
  zip.end()
  return output
}
