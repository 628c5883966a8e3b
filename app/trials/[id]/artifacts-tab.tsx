'use client'

import { parseAsString, useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { PAGE_SIZE } from '@/lib/page-api/paging'
import { useAddressOfRead, useRead } from '@/app/_lib/use-read'
import { ArtifactContent } from '@/components/trial/artifact-content'
import { Artifacts } from '@/components/trial/artifacts'
import { Pager } from '@/components/ui/pager'
import type { Artifact } from '@/lib/domain/trial/artifact'
import type { ExecutionKey } from '@/lib/domain/recorder'
import { read } from '@/lib/page-api/read'
import { executionPages } from './search-params'

function FetchedPreview({ artifact, execution }: { artifact: Artifact; execution: ExecutionKey }): ReactNode {
  const place = { ...execution, path: artifact.path }
  const url = useAddressOfRead()(read('artifact', place))
  const { data, failure } = useRead(read('artifactPreview', place), { isFixed: true, showsRefusal: true })
  if (!data) return <p className="text-muted">{failure?.message ?? 'Loading…'}</p>
  return <ArtifactContent artifact={artifact} preview={data} url={url} />
}

export function ArtifactsTab({
  artifacts,
  execution,
}: {
  artifacts: Artifact[]
  execution: ExecutionKey
}): ReactNode {
  const addressOf = useAddressOfRead()
  const [{ artifact: open, files: chosenPage }, setParams] = useQueryStates({
    artifact: parseAsString,
    files: executionPages.files,
  })
  const openIndex = artifacts.findIndex(({ path }) => path === open)
  const page = openIndex < 0 ? chosenPage : Math.floor(openIndex / PAGE_SIZE) + 1
  const shown = artifacts.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
  return (
    <>
      <Artifacts
        artifacts={shown}
        urlOf={(path) => addressOf(read('artifact', { ...execution, path }))}
        open={open}
        onOpen={(artifact) => setParams({ artifact, files: page })}
        preview={(artifact) => (
          <FetchedPreview key={execution.execution_id} artifact={artifact} execution={execution} />
        )}
      />
      <Pager
        page={page}
        pageSize={PAGE_SIZE}
        total={artifacts.length}
        rows={shown.length}
        onPage={(files) => setParams({ artifact: null, files })}
      />
    </>
  )
}
