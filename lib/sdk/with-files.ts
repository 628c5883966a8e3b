import type { ContentPart } from '@/lib/domain/trial/content-parts'
import { addFiles, readInputFile } from '@/lib/formats/tasks/input-files'
import { callerOf, pathFrom } from './caller'

/**
 * Text with images and PDFs, for a Task's `input` or `expected`, or a message's `content` within them.
 * Each path starts from the file that calls this.
 */
export function withFiles(text: string, ...files: (string | URL)[]): ContentPart[] {
  if (typeof text !== 'string' || !files.every((file) => typeof file === 'string' || file instanceof URL))
    throw new Error("withFiles takes text and then paths: withFiles('Who is this?', 'cat.png').")
  const caller = callerOf(withFiles)
  const parts = files.map((file) => readInputFile(pathFrom(caller, file), caller))
  return addFiles(text, parts) as ContentPart[]
}
