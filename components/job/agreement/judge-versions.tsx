import type { ReactNode } from 'react'
import { Link } from '@/components/ui/link'
import { Table } from '@/components/ui/table'
import { Time } from '@/components/ui/time'
import {
  countWrong,
  describeDisagreement,
  describeLeftOut,
  describeShare,
  readKappa,
} from '@/lib/results/agreement/wording'
import type { JudgeAgreement, ReviewResults } from '@/lib/results/schemas/reviews'
import { markSimulated } from '@/lib/values/format'
import { Disagreements } from './agreement-row'

function KappaCell({ part, isMain = false }: { part: JudgeAgreement; isMain?: boolean }): ReactNode {
  const { figure, interval } = readKappa(part)
  return (
    <td className="whitespace-nowrap tabular-nums">
      <span className={isMain ? 'font-semibold' : undefined}>{figure}</span>{' '}
      {interval && <span className="text-xs text-muted">({interval})</span>}
      {part.trials > 0 && <p className="text-xs text-muted">{describeShare(part)}</p>}
      <p className="text-xs whitespace-normal text-warn">{describeLeftOut(part)}</p>
    </td>
  )
}

interface JudgeVersionsProps {
  jobId: string
  tuned: ReviewResults['tuned'][number]
  starts: Map<string, string>
}

export function JudgeVersions({
  jobId,
  tuned: { verifier, versions },
  starts,
}: JudgeVersionsProps): ReactNode {
  const latest = versions.at(-1)!
  const heldOut = readKappa(latest.held_out)
  return (
    <section aria-label={`Versions of ${verifier}`} className="border-t">
      <div className="px-4 pt-3 pb-1 wrap-anywhere">
        <h3 className="font-medium">
          Versions of {markSimulated(verifier, latest.tuning.verifier.simulated)}
        </h3>
        <p className="text-xs text-muted">
          About a third of the grades are held out, and their Trials are never listed. Go by that figure.{' '}
          {heldOut.isDoubtful && <span className="text-warn">{heldOut.words}.</span>}
        </p>
      </div>
      <Table label={`Agreement of each version of ${verifier}`}>
        <thead>
          <tr>
            <th>Version</th>
            <th>Kappa, held out</th>
            <th>Kappa, tuning</th>
            <th className="w-1/2 max-sm:hidden">Instructions</th>
          </tr>
        </thead>
        <tbody>
          {versions.map(({ version, job_id, created_at, instructions, model, tuning, held_out }) => (
            <tr key={version}>
              <th scope="row" className="whitespace-nowrap">
                {job_id === jobId ? (
                  `${version}, this Job’s`
                ) : (
                  <Link href={`/jobs/${job_id}`} className="link">
                    {version}
                  </Link>
                )}
                <p className="text-xs font-normal text-muted">
                  <Time at={created_at} />
                </p>
              </th>
              <KappaCell part={held_out} isMain />
              <KappaCell part={tuning} />
              <td className="wrap-anywhere max-sm:hidden">
                <p className="line-clamp-2" title={instructions}>
                  {instructions}
                </p>
                <p className="text-xs text-muted">{model}</p>
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
      {latest.tuning.trials > 0 && (
        <div className="border-t px-4 py-3">
          <Disagreements
            title={`What version ${latest.version} gets wrong on the tuning grades`}
            none={`Version ${latest.version} gets no Trial wrong on the tuning grades.`}
            trials={latest.tuning.disagreements}
            starts={starts}
            total={countWrong(latest.tuning)}
          >
            {describeDisagreement}
          </Disagreements>
        </div>
      )}
    </section>
  )
}
