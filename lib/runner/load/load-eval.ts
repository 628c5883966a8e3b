import { resolve } from 'node:path'
import { createJiti } from 'jiti'
import type { Eval } from '@/lib/contracts/eval'
import { isTrialbookError, TrialbookError } from '@/lib/domain/errors'
import { withDistinctNames } from '../verifiers/built-in'
import { requireEvalFile } from './eval-file'
import { assertEval } from './eval-schema'
import { explainLoadFailure } from './explain'
import { transformWithAliases } from './path-aliases'

/** The file gets `sdk` when it imports 'trialbook', so it loads from a folder where nothing is installed. */
export async function loadEval(file: string, sdk: object, { scoringOnly = false } = {}): Promise<Eval> {
  requireEvalFile(file)
  const loader = createJiti(import.meta.url, {
    fsCache: false,
    interopDefault: true,
    virtualModules: { trialbook: sdk },
    transform: transformWithAliases,
  })
  const exports = await loader.import<{ default?: unknown }>(resolve(file)).catch((error: unknown) => {
    throw isTrialbookError(error)
      ? error
      : new TrialbookError('invalid_input', explainLoadFailure(error, file))
  })
  // A CommonJS file has no default export, and sets `module.exports` instead.
  const exported =
    'default' in exports
      ? exports.default
      : 'tasks' in exports || 'verifiers' in exports
        ? { ...exports }
        : undefined
  const definition = withDistinctNames(exported)
  assertEval(definition, file, { scoringOnly })
  return scoringOnly ? { ...definition, tasks: definition.tasks ?? [] } : definition
}
