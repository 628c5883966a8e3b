import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import type { ReportedTotals } from '@/lib/domain/spend/usage'
import { AtifReader, loadTrajectory } from '../atif/reader'
import type { SourceFolder } from '../files/source-folder'
import { EpisodeBuilder } from '../import/episode-builder'
import { orWarn, type Warn } from '../import/import-format'
import type { TrialResult } from './documents'

export interface HarborEpisode {
  records: EpisodeRecord[]
  turns: number | null
  /** What each trajectory reports of itself. */
  totals: ReportedTotals[]
  atif: AtifReader
}

/** A multi-step Task keeps an `agent` and a `verifier` folder for each step. */
export function stepFolders(result: TrialResult | null): string[] {
  return ['', ...(result?.step_results ?? []).map(({ step_name }) => `steps/${step_name}/`)]
}

export function readEpisode(folder: SourceFolder, result: TrialResult | null, warn: Warn): HarborEpisode {
  const episode = new EpisodeBuilder()
  const atif = new AtifReader(folder, warn)
  const totals = stepFolders(result)
    .map((step) => `${step}agent/trajectory.json`)
    .filter((path) => folder.find(path))
    .flatMap((path) => {
      episode.forget()
      return (
        orWarn(warn, 'The Trial comes in without these steps.', () =>
          atif.read(loadTrajectory(folder, path), episode),
        ) ?? []
      )
    })
  return { records: episode.records, turns: episode.turns, totals, atif }
}
