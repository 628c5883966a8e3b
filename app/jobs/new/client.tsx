'use client'

import { useQuery } from '@tanstack/react-query'
import { LoaderCircle } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useQueryState } from 'nuqs'
import type { ReactNode } from 'react'
import { unwrapAction } from '@/app/_lib/unwrap-action'
import { fetchJson } from '@/app/_lib/use-server-data'
import { EvalSelect } from '@/components/launch/eval-select'
import { NewJobForm } from '@/components/launch/new-job-form'
import { NoEvals } from '@/components/launch/no-evals'
import { Button, ButtonLink } from '@/components/ui/button'
import { Card } from '@/components/ui/card'
import { PageHeader } from '@/components/ui/page-header'
import type { EvalChoices } from '@/lib/domain/job/launch'
import { startJobAction } from '../run-actions'

function ChosenEval({ file }: { file: string }): ReactNode {
  const router = useRouter()
  const url = `/api/ui/evals?${new URLSearchParams({ file })}`
  const { data, isFetching, refetch } = useQuery({
    // Each read runs the file, so it happens only when asked for, and a failure is not the server being away.
    queryKey: [url],
    queryFn: ({ signal }) =>
      fetchJson<EvalChoices>(url, signal, { method: 'POST' }).catch((failure: Error) => failure),
    staleTime: 'static',
    gcTime: 0,
  })
  if (isFetching || !data) {
    return (
      <p role="status" className="flex items-center gap-2 wrap-anywhere text-muted">
        <LoaderCircle className="size-3.5 shrink-0 motion-safe:animate-spin" /> Loading {file}
      </p>
    )
  }
  if (data instanceof Error) {
    return (
      <Card title="This eval did not load" actions={<Button onClick={() => refetch()}>Load again</Button>}>
        <pre role="alert" className="p-4 text-xs/5 wrap-anywhere whitespace-pre-wrap text-bad">
          {data.message}
        </pre>
      </Card>
    )
  }
  return (
    <NewJobForm
      choices={data}
      onStart={async (request) =>
        router.push(`/jobs/${await unwrapAction(startJobAction({ ...request, file }))}`)
      }
    />
  )
}

export function NewJobClient({ evals }: { evals: string[] | null }): ReactNode {
  const [named, setNamed] = useQueryState('eval')
  const file = named ?? (evals?.length === 1 ? evals[0] : null) ?? null
  return (
    <div className="mx-auto max-w-5xl space-y-4">
      <PageHeader
        trail={[{ label: 'Jobs', href: '/jobs' }]}
        title="New Job"
        actions={
          evals && (
            <ButtonLink variant="quiet" href="/workers">
              Workers
            </ButtonLink>
          )
        }
      />
      {evals?.length ? (
        <>
          <div className="max-w-md">
            <EvalSelect evals={evals} file={file} onChange={setNamed} />
          </div>
          {file === null ? (
            <p className="text-muted">Choose an eval to see its Agents and Tasks.</p>
          ) : (
            <ChosenEval key={file} file={file} />
          )}
        </>
      ) : (
        <Card>
          <NoEvals hasDirectory={evals !== null} />
        </Card>
      )}
    </div>
  )
}
