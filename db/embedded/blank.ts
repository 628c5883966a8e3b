import {
  createWriteStream,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { mkdtemp, rename, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { inflateRawSync } from 'node:zlib'
import { PGlite } from '@electric-sql/pglite'
import yauzl from 'yauzl'
import yazl from 'yazl'
import { blankDatabasePath } from './layout'

async function createBlank(dataDir: string): Promise<void> {
  const engine = await PGlite.create({ dataDir })
  // The templates are two thirds of the files, and serve only to create further databases.
  for (const template of ['template0', 'template1']) {
    await engine.exec(`alter database ${template} is_template false`)
    await engine.exec(`drop database ${template}`)
  }
  await engine.exec('vacuum analyze')
  await engine.close()
}

/** Part of the build, so that a first start need not run initdb, which takes seconds. */
export async function buildBlankDatabase(): Promise<void> {
  const path = blankDatabasePath()
  if (existsSync(path)) return
  const dataDir = await mkdtemp(join(tmpdir(), 'trialbook-blank-'))
  await createBlank(dataDir)
  const zip = new yazl.ZipFile()
  for (const name of readdirSync(dataDir, { recursive: true, encoding: 'utf8' })) {
    if (statSync(join(dataDir, name)).isDirectory()) zip.addEmptyDirectory(name)
    else zip.addFile(join(dataDir, name), name)
  }
  zip.end()
  const draft = `${path}.${process.pid}`
  await pipeline(zip.outputStream, createWriteStream(draft))
  await rename(draft, path)
  await rm(dataDir, { recursive: true })
}

/** Unpacks beside the final place, so that a crash never leaves half a data directory there. */
export async function unpackBlankDatabase(dataDir: string): Promise<void> {
  const draft = `${dataDir}.new`
  await rm(draft, { recursive: true, force: true })
  mkdirSync(draft, { mode: 0o700 })
  const archive = readFileSync(blankDatabasePath())
  const zip = await yauzl.fromBufferPromise(archive, { lazyEntries: true })
  for await (const entry of zip.eachEntry()) {
    const path = join(draft, entry.fileName)
    if (entry.fileName.endsWith('/')) mkdirSync(path)
    else {
      // A stream for each of these small files takes several times as long.
      const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true })
      writeFileSync(
        path,
        inflateRawSync(archive.subarray(fileDataStart, fileDataStart + entry.compressedSize)),
      )
    }
  }
  await rename(draft, dataDir)
}
