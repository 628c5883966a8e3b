import { execFile } from 'node:child_process'
import { createWriteStream } from 'node:fs'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { TrialbookError } from '@/lib/domain/errors'
import { MAX_UPLOAD_BYTES, uploadTooLarge } from '@/lib/domain/upload'
import type { ImportReport } from '@/lib/store/import-runs'
import { packagePath } from '@/lib/system/package-root'
import type { Settings } from '@/lib/system/settings'
import type { Upload } from './services'

const MAX_NAME_LENGTH = 60

/** The name becomes the Job's, so it is kept as far as a file's name can be. */
function toFileName(name: string): string {
  return (
    name
      .replace(/[/\\\p{Cc}]/gu, '_')
      .replace(/^\.+/, '')
      .slice(-MAX_NAME_LENGTH) || 'upload'
  )
}

async function* withinLimit({ name, content }: Upload): AsyncGenerator<Buffer> {
  let bytes = 0
  for await (const chunk of content as AsyncIterable<Buffer>) {
    bytes += chunk.length
    if (bytes > MAX_UPLOAD_BYTES) throw uploadTooLarge(name)
    yield chunk
  }
}

/** In a process of its own, so that a large file neither stalls the pages nor can bring the server down. */
function runImport({ home, databaseUrl }: Settings, folder: string, file: string): Promise<ImportReport> {
  const args = [packagePath('dist', 'cli.mjs'), 'import', '--json', '--', file]
  const env = { ...process.env, TRIALBOOK_HOME: home, DATABASE_URL: databaseUrl ?? '' }
  return new Promise((resolve, reject) => {
    execFile(process.execPath, args, { cwd: folder, env, maxBuffer: Infinity }, (error, stdout, stderr) => {
      if (!error) return resolve(JSON.parse(stdout) as ImportReport)
      const refusal = /^error: ([^]*)/m.exec(stderr)?.[1]
      reject(refusal ? new TrialbookError('invalid_input', refusal.trim()) : error)
    })
  })
}

export async function importUpload(settings: Settings, upload: Upload): Promise<ImportReport> {
  if ((upload.size ?? 0) > MAX_UPLOAD_BYTES) throw uploadTooLarge(upload.name)
  const folder = await mkdtemp(join(tmpdir(), 'trialbook-upload-'))
  try {
    const file = toFileName(upload.name)
    await pipeline(withinLimit(upload), createWriteStream(join(folder, file)))
    return await runImport(settings, folder, file)
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}
