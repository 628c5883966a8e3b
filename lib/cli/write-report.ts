import { TrialbookError } from '@/lib/domain/errors'
import type { TrialFilter } from '@/lib/domain/trial/filter'
import type { ComparisonQuery } from '@/lib/results/compare/comparison'
import { openComparisonReport, openJobReport } from '@/lib/store/html-report/open-report'
import type { Store } from '@/lib/store/store'
import { readReportAssets } from '@/lib/system/report-assets'
import { defaultReviewer } from '@/lib/system/default-reviewer'
import type { Found } from './hosted/look-up'
import { printNote } from './output'
import { withStore } from './with-store'
import { writeNewFile } from './write-export'

export async function writeJobReport(
  store: Store,
  jobId: string,
  filter: TrialFilter,
  path: string,
): Promise<void> {
  const options = { viewer: defaultReviewer(), assets: await readReportAssets() }
  await writeNewFile(path, () => openJobReport(store, jobId, filter, options))
}

export async function writeComparisonReport(
  jobs: Found<{ id: string }>[],
  query: ComparisonQuery,
  path: string,
): Promise<void> {
  const hosted = jobs.find(({ site }) => site !== null)
  if (hosted) {
    const advice = `Download the report from the Compare page at ${hosted.site}.`
    throw new TrialbookError(
      'usage',
      `--html needs the Jobs on this machine, and ${hosted.result.id} is not. ${advice}`,
    )
  }
  const ids = jobs.map(({ result }) => result.id)
  const options = { viewer: defaultReviewer(), assets: await readReportAssets() }
  await withStore((store) => writeNewFile(path, () => openComparisonReport(store, ids, query, options)))
  printNote(`Wrote the report to ${path}`)
}
