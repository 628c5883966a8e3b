import { statSync } from 'node:fs'
import { relative, resolve } from 'node:path'
import { createJiti } from 'jiti'
import { messageOf, TrialbookError } from '@/lib/domain/errors'
import * as sdk from '@/lib/sdk'
import { assertEval } from './eval-schema'

/** Supplies 'trialbook' itself, so that an eval loads from a folder where nothing is installed. */
export const loader = createJiti(import.meta.url, {
  fsCache: false,
  interopDefault: true,
  virtualModules: { trialbook: sdk },
})

/** The innermost place in the author's own code. Lines survive compilation, but columns do not. */
function placeOf(error: unknown): string | null {
  const frames = error instanceof Error ? (error.stack ?? '') : ''
  for (const [, path = '', line] of frames.matchAll(/^ +at (?:.*\()?(\/.+?\.[cm]?[jt]sx?):(\d+):\d+/gm)) {
    if (!path.includes('/node_modules/')) return `${relative('.', path)}:${line}`
  }
  return null
}

export async function loadEval(file: string): Promise<sdk.Eval> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new TrialbookError('not_found', `There is no eval file at ${file}.`)
  }
  const exports = await loader.import<{ default?: unknown }>(resolve(file)).catch((error: unknown) => {
    const cause = messageOf(error)
      .replace(/\nRequire stack:[^]*/, '')
      .replace(/\s*\n\s*/g, ' ')
    throw new TrialbookError('invalid_input', `${placeOf(error) ?? file} could not be loaded: ${cause}`)
  })
  const definition = 'default' in exports ? exports.default : undefined
  assertEval(definition, file)
  return definition
}
