import clsx from 'clsx'
import type { ReactNode } from 'react'
import type { JudgeAgreement } from '@/lib/results/schemas/reviews'
import { formatCount } from '@/lib/values/format'

export function ConfusionTable({
  name,
  confusion,
}: {
  name: string
  confusion: JudgeAgreement['confusion']
}): ReactNode {
  const rows = {
    'Verifier passes': [confusion.both_pass, confusion.only_verifier_passes],
    'Verifier fails': [confusion.only_people_pass, confusion.both_fail],
  }
  return (
    <table aria-label={`Trials by the verdicts of ${name} and of people`} className="w-60 text-xs">
      <thead className="whitespace-nowrap text-muted">
        <tr>
          <td />
          <th className="px-1 pb-1 font-medium">People pass</th>
          <th className="px-1 pb-1 font-medium">People fail</th>
        </tr>
      </thead>
      <tbody>
        {Object.entries(rows).map(([label, counts], row) => (
          <tr key={label}>
            <th scope="row" className="pr-2 text-left font-medium whitespace-nowrap text-muted">
              {label}
            </th>
            {counts.map((count, column) => (
              <td
                key={column}
                className={clsx(
                  'h-9 border text-center text-sm tabular-nums',
                  count === 0 ? 'text-muted' : row === column ? 'bg-sunken' : 'bg-warn-soft text-warn',
                )}
              >
                {formatCount(count)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}
