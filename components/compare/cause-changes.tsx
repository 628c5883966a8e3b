import { ArrowDown, ArrowUp } from 'lucide-react'
import type { ReactNode } from 'react'
import type { CauseChanges } from '@/lib/page-api/answers'
import { formatShare } from '@/lib/results/causes/words'
import { SuspectNote } from '../job/cause-icon'
import { Link } from '../ui/link'
import { Table } from '../ui/table'

interface CauseChangesProps {
  changes: CauseChanges
  /** The names of the two sides. */
  names: Record<'baseline' | 'candidate', string>
}

const SIDES = ['baseline', 'candidate'] as const

export function CauseChangesTable({
  changes: { items, total, trials },
  names,
}: CauseChangesProps): ReactNode {
  if (total === 0) return <p className="px-4 py-8 text-center text-muted">No cause grew or shrank.</p>
  return (
    <>
      <Table label="Causes that grew or shrank" className="folding">
        <thead>
          <tr>
            <th className="w-full">Cause</th>
            <th>Change</th>
            {SIDES.map((side) => (
              <th key={side} className="figure">
                <span className="block max-w-56 truncate" title={names[side]}>
                  {names[side]}
                </span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map((cause, index) => (
            <tr key={index}>
              <th scope="row" className="font-normal wrap-anywhere">
                <span className="mr-1">{cause.label}</span> {cause.suspect && <SuspectNote />}
              </th>
              <td className={cause.change > 0 ? 'text-bad' : 'text-good'}>
                <span className="flex items-center gap-1 *:size-3.5">
                  {cause.change > 0 ? <ArrowUp /> : <ArrowDown />}
                  {cause.change > 0 ? 'Grew' : 'Shrank'}
                </span>
              </td>
              {SIDES.map((side) => {
                const { count, trial_id } = cause[side]
                const share = formatShare({ count, of: trials[side] })
                return (
                  <td key={side} data-label={names[side]} className="figure">
                    {trial_id ? (
                      <Link href={`/trials/${trial_id}`} title="Open one of them" className="link">
                        {share}
                      </Link>
                    ) : (
                      share
                    )}
                  </td>
                )
              })}
            </tr>
          ))}
        </tbody>
      </Table>
      <p className="border-t px-4 py-2 text-xs text-muted">
        Shares of the Trials on the shared Tasks. They are counts, and a small change may be chance.
        {total > items.length && ` These are the ${items.length} largest of ${total} changes.`}
      </p>
    </>
  )
}
