import type { ReactNode } from 'react'
import { describeBar, describeLeftOut, describeShare, readKappa } from '@/lib/results/agreement/wording'
import type { JudgeAgreement } from '@/lib/results/schemas/reviews'
import { formatScore } from '@/lib/values/format'
import { labelVerifier } from '@/lib/viewing/labels'
import { AgreementRow, Coefficient, Disagreements } from './agreement-row'
import { ConfusionTable } from './confusion-table'

export function JudgeRow({
  judge,
  starts,
}: {
  judge: JudgeAgreement
  starts: Map<string, string>
}): ReactNode {
  const { verifier, bar, trials, confusion, disagreements } = judge
  return (
    <AgreementRow label={`${verifier.name} against people`}>
      <div className="space-y-0.5">
        <h3 className="wrap-anywhere">
          <span className="mr-1 font-medium">{verifier.name}</span>{' '}
          <span className="text-xs text-muted">{labelVerifier(verifier)}</span>
        </h3>
        <Coefficient name="Kappa" reading={readKappa(judge)} />
        {trials > 0 && <p>Agrees with people on {describeShare(judge)}.</p>}
        <p className="text-xs text-muted">
          {bar && trials > 0 && describeBar(bar, 'Verifier')} {describeLeftOut(judge)}
        </p>
      </div>
      {trials > 0 && (
        <>
          <ConfusionTable name={verifier.name} confusion={confusion} />
          <Disagreements
            trials={disagreements}
            starts={starts}
            total={confusion.only_people_pass + confusion.only_verifier_passes}
          >
            {({ verifier: given, people }) =>
              `Verifier ${given.passed ? 'passes' : 'fails'} (${formatScore(given.score)}), people ${people.passed ? 'pass' : 'fail'} (${formatScore(people.score)})`
            }
          </Disagreements>
        </>
      )}
    </AgreementRow>
  )
}
