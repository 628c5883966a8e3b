'use client'

import { useQuery } from '@tanstack/react-query'
import { LoaderCircle } from 'lucide-react'
import { useQueryState } from 'nuqs'
import type { ReactNode } from 'react'
import { useRouter } from '@/components/ui/link'
import { isTemporary } from '@/app/_lib/request'
import { IDLE_POLL_MS, usePageRead } from '@/app/_lib/use-read'
import { sendWrite, useWrite } from '@/app/_lib/use-write'
import { EvalSelect } from '@/components/launch/eval-select'
import { NewJobForm } from '@/components/launch/new-job-form'
import { NoEvals } from '@/components/launch/no-evals'
import { Button, ButtonLink } from '@/components/ui/button'
import { Card } from '@/components/ui/card'
import { PageHeader } from '@/components/ui/page-header'
import { read } from '@/lib/page-api/read'

function ChosenEval({ file }: { file: string }): ReactNode {
  const router = useRouter()
  const write = useWrite()
  // Loading runs the file, so it happens only when asked for, and until the server answers.
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: ['loadEval', file],
    queryFn: ({ signal }) => sendWrite('loadEval', { file }, { signal }),
    retry: (_, failure) => isTemporary(failure),
    retryDelay: IDLE_POLL_MS,
    staleTime: 'static',
    gcTime: 0,
    meta: { showsRefusal: true },
  })
  if (isFetching) {
    return (
      <p role="status" className="flex items-center gap-2 wrap-anywhere text-muted">
        <LoaderCircle className="size-3.5 shrink-0 motion-safe:animate-spin" /> Loading {file}
      </p>
    )
  }
  if (!data) {
    return (
      <Card title="This eval did not load" actions={<Button onClick={() => refetch()}>Load again</Button>}>
        <pre role="alert" className="p-4 text-xs/5 wrap-anywhere whitespace-pre-wrap text-bad">
          {error?.message}
        </pre>
      </Card>
    )
  }
  return (
    <NewJobForm
      file={file}
      choices={data}
      onPreview={(request, signal) => sendWrite('previewReuse', { ...request, file }, { signal })}
      onStart={async (request) => router.push(`/jobs/${await write('startJob', { ...request, file })}`)}
    />
  )
}

export function NewJobClient(): ReactNode {
  const evals = usePageRead(read('evals', {}), { isFixed: true })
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
