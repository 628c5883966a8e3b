import { createWriteStream } from 'node:fs'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { MAX_UPLOAD_BYTES, uploadTooLarge } from '@/lib/hosted/upload-limit'
import type { ImportReport } from '@/lib/store/import/import-runs'
import type { Settings } from '@/lib/system/settings'
import { runCommand } from './cli-process'
import type { Upload } from './services'

const MAX_NAME_BYTES = 240
/** At each end of a longer name. A letter takes three bytes at most. */
const KEPT_LETTERS = 40

/** The name becomes the Job's, so it is kept as far as a file's name can be. */
function toFileName(name: string): string {
  const plain = name.replace(/[/\\\p{Cc}]/gu, '_').replace(/^\.+/, '')
  if (Buffer.byteLength(plain) <= MAX_NAME_BYTES) return plain || 'upload'
  return plain.slice(0, KEPT_LETTERS).toWellFormed() + plain.slice(-KEPT_LETTERS).toWellFormed()
}

async function* withinLimit({ name, content }: Upload): AsyncGenerator<Buffer> {
  let bytes = 0
  for await (const chunk of content as AsyncIterable<Buffer>) {
    bytes += chunk.length
    if (bytes > MAX_UPLOAD_BYTES) throw uploadTooLarge(name)
    yield chunk
  }
}

export async function importUpload(settings: Settings, upload: Upload): Promise<ImportReport> {
  if ((upload.size ?? 0) > MAX_UPLOAD_BYTES) throw uploadTooLarge(upload.name)
  const folder = await mkdtemp(join(tmpdir(), 'trialbook-upload-'))
  try {
    const file = toFileName(upload.name)
    await pipeline(withinLimit(upload), createWriteStream(join(folder, file)))
    return JSON.parse(
      await runCommand(settings, ['import', '--json', '--project', upload.projectId, '--', file], {
        cwd: folder,
      }),
    ) as ImportReport
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}
