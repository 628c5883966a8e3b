import type { ReactNode } from 'react'
import type { JobOverview, LinkedJob } from '@/lib/page-api/answers'
import { Link } from '../../ui/link'
import { InlineFact } from '../inline-fact'

const KINDS = { rerun: 'Rerun', rescore: 'Rescore', reuse: 'Reuse' }

function JobName({ job: { id, name } }: { job: LinkedJob }): ReactNode {
  if (name === null) return <span className="font-normal text-muted">a Job that is not here, {id}</span>
  return (
    <Link href={`/jobs/${id}`} title={id} className="link">
      {name}
    </Link>
  )
}

export function Reruns({ overview: { came_from, made_from_it } }: { overview: JobOverview }): ReactNode {
  return (
    <>
      {came_from && (
        <InlineFact label={`${KINDS[came_from.link.kind]} of`}>
          {came_from.link.trial_id && came_from.name !== null && (
            <span>
              <Link href={`/trials/${came_from.link.trial_id}`} className="link">
                one Trial
              </Link>{' '}
              of
            </span>
          )}
          <JobName job={came_from} />
        </InlineFact>
      )}
      {made_from_it.length > 0 && (
        <InlineFact label="Made from this Job">
          {made_from_it.map((job) => (
            <span key={job.id} className="mr-3">
              <JobName job={job} />{' '}
              <span className="font-normal text-muted">
                {job.link.kind}
                {job.link.trial_id && ' of one Trial'}
              </span>
            </span>
          ))}
        </InlineFact>
      )}
    </>
  )
}
