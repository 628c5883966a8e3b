import { resolve } from 'node:path'
import { createJiti } from 'jiti'
import { isTrialbookError, TrialbookError } from '@/lib/domain/errors'
import * as sdk from '@/lib/sdk'
import { requireEvalFile } from './eval-file'
import { assertEval } from './eval-schema'
import { explainLoadFailure } from './explain'

/** Supplies 'trialbook' itself, so that an eval loads from a folder where nothing is installed. */
export const loader = createJiti(import.meta.url, {
  fsCache: false,
  interopDefault: true,
  virtualModules: { trialbook: sdk },
})

export async function loadEval(file: string, { scoringOnly = false } = {}): Promise<sdk.Eval> {
  requireEvalFile(file)
  const exports = await loader.import<{ default?: unknown }>(resolve(file)).catch((error: unknown) => {
    throw isTrialbookError(error)
      ? error
      : new TrialbookError('invalid_input', explainLoadFailure(error, file))
  })
  // A CommonJS file has no default export, and sets `module.exports` instead.
  const definition =
    'default' in exports
      ? exports.default
      : 'tasks' in exports || 'verifiers' in exports
        ? { ...exports }
        : undefined
  assertEval(definition, file, { scoringOnly })
  return scoringOnly ? { ...definition, tasks: definition.tasks ?? [] } : definition
}
