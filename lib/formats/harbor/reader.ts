import { hasJsonKey } from '../files/parse'
import type { SourceFolder } from '../files/source-folder'
import type { ImportFormat } from '../import/import-format'
import { CONFIG_FILE, RESULT_FILE } from './documents'
import { type HarborSource, readHarborJob } from './job'

function hasKey(folder: SourceFolder, path: string, key: string): boolean {
  return hasJsonKey(folder.readHead(path), key)
}

function isJob(folder: SourceFolder): boolean {
  if (hasKey(folder, RESULT_FILE, 'n_total_trials')) return true
  return hasKey(folder, CONFIG_FILE, 'job_name') && hasKey(folder, CONFIG_FILE, 'jobs_dir')
}

function isTrial(folder: SourceFolder): boolean {
  return hasKey(folder, RESULT_FILE, 'trial_name') || hasKey(folder, CONFIG_FILE, 'trial_name')
}

/** Within a job, a Trial whose files are broken still counts, so that it gets its warning. */
function mayBeTrial(folder: SourceFolder): boolean {
  return Boolean(folder.find(RESULT_FILE) ?? folder.find(CONFIG_FILE))
}

function findSource(folder: SourceFolder): HarborSource | null {
  const children = (): SourceFolder[] => folder.list().folders.map((path) => folder.within(path))
  if (isJob(folder)) return { folder, trials: children().filter(mayBeTrial), isLoneTrial: false }
  if (isTrial(folder)) return { folder, trials: [folder], isLoneTrial: true }
  // A job's own files can be missing.
  const trials = children().filter(mayBeTrial)
  return trials.some(isTrial) && !trials.some(isJob) ? { folder, trials, isLoneTrial: false } : null
}

export const harborFormat: ImportFormat = {
  lookedFor:
    'a Harbor job: a folder of Trial folders, each with a result.json or config.json that has a trial_name',
  matchFolder(folder) {
    const source = findSource(folder)
    return source && ((warn) => readHarborJob(source, warn))
  },
}
