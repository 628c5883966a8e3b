import type { z } from 'zod'
import type { SourceFolder } from '../files/source-folder'
import { orWarn, type Warn } from '../import/import-format'

/** Null for a file that is not there and, with a warning, for one that cannot be read. */
export function readOptional<Value>(
  folder: SourceFolder,
  path: string,
  schema: z.ZodType<Value>,
  warn: Warn,
): Value | null {
  return folder.find(path) ? orWarn(warn, 'The file is not used.', () => folder.readJson(path, schema)) : null
}
