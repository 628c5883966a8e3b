import { z } from 'zod'
import type { ArtifactRole } from '@/lib/domain/trial/artifact'
import { stringifyJson } from '@/lib/values/json'
import type { AtifReader } from '../atif/reader'
import type { SourceFolder } from '../files/source-folder'
import type { ImportedArtifact } from '../import/execution-steps'
import { fileArtifact } from '../import/file-artifact'
import { ignoreWarning, orWarn, type Warn } from '../import/import-format'
import type { KeyMask } from '../import/key-mask'
import { CONFIG_FILE, RESULT_FILE } from './documents'

const SETTINGS_FILES = [CONFIG_FILE, RESULT_FILE, 'lock.json']
const NOT_KEPT = 'The file is not kept.'

export function under(prefix: string, artifact: ImportedArtifact): ImportedArtifact {
  return { ...artifact, path: `${prefix}/${artifact.path}` }
}

/** Teaches `mask` the keys in the settings of a job or a Trial. */
export function learnKeys(folder: SourceFolder, mask: KeyMask): void {
  for (const path of SETTINGS_FILES.filter((each) => folder.find(each)))
    orWarn(ignoreWarning, '', () => mask.maskSettings(folder.readJson(path, z.unknown())))
}

/** The files of a job or a Trial that can hold keys. They are searched again, since a running job may have changed them. */
export function readSettings(folder: SourceFolder, mask: KeyMask, warn: Warn): ImportedArtifact[] {
  const read = (path: string): ImportedArtifact => {
    const masked = mask.maskSettings(folder.readJson(path, z.unknown()))
    const original = fileArtifact(folder, { path, role: 'original', mask })
    return masked === null ? original : { ...original, content: `${stringifyJson(masked, 2)}\n` }
  }
  return SETTINGS_FILES.filter((path) => folder.find(path)).flatMap(
    (path) => orWarn(warn, NOT_KEPT, () => read(path)) ?? [],
  )
}

function roleOf(path: string, atif: AtifReader): ArtifactRole {
  if (atif.trajectoryFiles.has(path)) return 'original'
  return atif.mediaFiles.has(path) || /^(steps\/[^/]+\/)?artifacts\//.test(path) ? 'output' : 'log'
}

/** Every file of a Trial but its settings. */
export function* readTrialFiles(
  folder: SourceFolder,
  { atif, mask, warn }: { atif: AtifReader; mask: KeyMask; warn: Warn },
): Generator<ImportedArtifact> {
  const listed = orWarn(warn, 'Its logs and outputs are not kept.', () => folder.allFiles()) ?? []
  for (const path of new Set([...atif.trajectoryFiles, ...listed, ...atif.mediaFiles])) {
    if (SETTINGS_FILES.includes(path)) continue
    const artifact = orWarn(warn, NOT_KEPT, () =>
      fileArtifact(folder, { path, role: roleOf(path, atif), mask }),
    )
    if (artifact) yield artifact
  }
}
