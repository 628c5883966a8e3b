import { scoredResult, unscoredResult } from '@/lib/domain/scoring/verifier-result'
import { compareVersions } from '@/lib/results/agreement/judge-versions'
import { CHECK, PERSON } from './compose/job'

/** Versions of a Verifier on three Trials that people passed, the first held out. Each gives a score, abstains or has not run. */
export function tunedVersions(...versions: (number | 'abstained' | null)[][]) {
  const graded = ['held', 'one', 'two'].map((id) => {
    const grades = { score: 1, grades: [], final: null, automatic: [] }
    return { id, task: id, agent: 'agent', is_held_out: id === 'held', ...grades }
  })
  const resultsOf = (score: number | 'abstained' | null = null) =>
    score === null ? [] : [score === 'abstained' ? unscoredResult(CHECK, score) : scoredResult(CHECK, score)]
  const runs = versions.map((scores, version) => ({
    job_id: `job_${version}`,
    created_at: '2026-01-01T00:00:00.000Z',
    verifier: CHECK,
    results: new Map(graded.map(({ id }, index) => [id, resultsOf(scores[index])])),
  }))
  return compareVersions(PERSON, graded, runs)[0]!
}
