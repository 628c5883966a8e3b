import type { ReactNode } from 'react'
import type { ScanReport } from '@/lib/results/scan-report'
import { writeVerifierFile } from '@/lib/results/scan-verifier'
import {
  currentStage,
  describeCounts,
  describeOthers,
  describeScanHoldUp,
  describeScanSpend,
  describeStanding,
  remarkOnScan,
  titleOfScan,
} from '@/lib/results/scan-words'
import { countOf, formatCount } from '@/lib/values/format'
import { CountCells } from '../job/count-cells'
import { trialsHref } from '../job/links'
import { Copyable } from '../ui/copyable'
import { Link } from '../ui/link'
import { ProgressBar } from '../ui/progress-bar'
import { Table } from '../ui/table'
import { PartialTag, SimulatedTag, Tag } from '../ui/tag'
import { Time } from '../ui/time'

interface ScanResultProps {
  scan: ScanReport
  actions: ReactNode
  /** The address of the Tasks file for a label. */
  tasksHref: (label: string) => string
}

function Labels({ scan, tasksHref }: Omit<ScanResultProps, 'actions'>): ReactNode {
  const { job_id, labels, kinds, trials } = scan
  return (
    <Table label={`Labels from: ${titleOfScan(scan)}`} className="folding">
      <thead>
        <tr>
          <th>{kinds ? 'Kind' : 'Label'}</th>
          <th colSpan={2} className="figure">
            Trials
          </th>
          <th className="figure">Checked by a person</th>
          <th>Regression set</th>
        </tr>
      </thead>
      <tbody>
        {labels.map((label) => {
          const { name, count, checked, held } = label
          return (
            <tr key={name}>
              <th scope="row" className="w-full font-normal wrap-anywhere max-sm:basis-full!">
                <Link
                  href={trialsHref(job_id, { label: name })}
                  scroll={false}
                  className="link mr-2 font-medium"
                >
                  {name}
                </Link>{' '}
                <span className="text-xs text-muted">
                  {[kinds?.kinds.find((kind) => kind.name === name)?.description, describeOthers(label)]
                    .filter(Boolean)
                    .join(' · ')}
                </span>
              </th>
              <CountCells count={count} max={trials} />
              <td data-label="Checked" className="figure whitespace-nowrap">
                {checked > 0 ? (
                  `${formatCount(held)} of ${formatCount(checked)} held`
                ) : (
                  <Link
                    href={trialsHref(job_id, { label: name })}
                    scroll={false}
                    title="Open a Trial, and press Y to confirm its label or X to reject it"
                    className="text-muted hover:underline"
                  >
                    none yet
                  </Link>
                )}
              </td>
              <td className="whitespace-nowrap">
                <a href={tasksHref(name)} download aria-label={`Tasks file of ${name}`} className="link">
                  Tasks file
                </a>
              </td>
            </tr>
          )
        })}
      </tbody>
    </Table>
  )
}

export function ScanResult({ scan, actions, tasksHref }: ScanResultProps): ReactNode {
  const { state, model, simulated, counts, labels, problems, hold_up } = scan
  const { done, total } = currentStage(scan.stages)
  const standing = describeStanding(scan)
  const verifier = writeVerifierFile(scan)
  const remarks = remarkOnScan(scan)
  return (
    <section
      aria-label={`Scan: ${titleOfScan(scan)}`}
      className="mx-3 mt-3 overflow-hidden rounded-md border"
    >
      <div className="flex items-start justify-between gap-x-4 gap-y-2 bg-sunken px-4 py-2.5 max-sm:flex-col">
        <div className="min-w-0 space-y-0.5 wrap-anywhere">
          <div className="flex flex-wrap items-center gap-x-2">
            <h3 className="line-clamp-3 font-semibold">{titleOfScan(scan)}</h3>
            <Tag title="A model gave these labels">model-labelled</Tag>
            {simulated && <SimulatedTag />}
            {state !== 'running' && counts.unread + counts.not_reached > 0 && (
              <PartialTag title="Not every Trial was read" />
            )}
            <span className="text-xs text-muted">
              {model} · {describeScanSpend(scan)} · <Time at={scan.created_at} />
            </span>
          </div>
          {state === 'running' ? (
            <p role="status" className="flex items-center gap-2">
              <ProgressBar label="Progress of the scan" done={done} total={Math.max(total, 1)} />
              {standing}
            </p>
          ) : (
            <p>
              {describeCounts(scan)} {standing && <span className="text-warn">{standing}</span>}
            </p>
          )}
          {hold_up && <p className="text-warn">{describeScanHoldUp(hold_up)}</p>}
          {problems.map(({ reason, count, trial_id }) => (
            <p key={reason} className="text-xs text-warn">
              <Link href={`/trials/${trial_id}`} className="underline">
                {countOf(count, 'Trial')} not read
              </Link>
              : {reason}
            </p>
          ))}
          {remarks.length > 0 && <p className="text-xs text-muted">{remarks.join(' ')}</p>}
          {verifier && (
            <details className="text-xs">
              <summary className="cursor-pointer py-1 text-muted hover:text-ink">
                Copy the question as a Verifier
              </summary>
              <p className="mb-1 text-muted">
                Add it to your eval, or save it as a file and rescore a Job with that.
              </p>
              <Copyable text={verifier} label="Copy the Verifier" />
            </details>
          )}
        </div>
        <div className="flex gap-2">{actions}</div>
      </div>
      {labels.length > 0 && (
        <div className="border-t">
          <Labels scan={scan} tasksHref={tasksHref} />
        </div>
      )}
    </section>
  )
}
