'use client'

import { useQuery } from '@tanstack/react-query'
import { parseAsString, useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { PAGE_SIZE, pageParser } from '@/app/_lib/paging'
import { fetchJson } from '@/app/_lib/use-server-data'
import { ArtifactContent } from '@/components/trial/artifact-content'
import { Artifacts } from '@/components/trial/artifacts'
import { Pager } from '@/components/ui/pager'
import type { Artifact } from '@/lib/domain/trial/artifact'
import type { ArtifactPreview } from '@/lib/store/trials/preview-artifact'
import type { ExecutionUrls } from '../urls'

function FetchedPreview({ artifact, urls }: { artifact: Artifact; urls: ExecutionUrls }): ReactNode {
  const url = urls.preview(artifact.path)
  const { data, error } = useQuery({
    queryKey: [url],
    queryFn: ({ signal }) => fetchJson<ArtifactPreview>(url, signal),
    staleTime: Infinity,
  })
  if (!data) return <p className="text-muted">{error?.message ?? 'Loading…'}</p>
  return <ArtifactContent artifact={artifact} preview={data} url={urls.artifact(artifact.path)} />
}

export function ArtifactsTab({ artifacts, urls }: { artifacts: Artifact[]; urls: ExecutionUrls }): ReactNode {
  const [{ artifact: open, files: chosenPage }, setParams] = useQueryStates({
    artifact: parseAsString,
    files: pageParser,
  })
  const openIndex = artifacts.findIndex(({ path }) => path === open)
  const page = openIndex < 0 ? chosenPage : Math.floor(openIndex / PAGE_SIZE) + 1
  return (
    <>
      <Artifacts
        artifacts={artifacts.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)}
        urlOf={urls.artifact}
        open={open}
        onOpen={(artifact) => setParams({ artifact, files: page })}
        preview={(artifact) => <FetchedPreview artifact={artifact} urls={urls} />}
      />
      <Pager
        page={page}
        pageSize={PAGE_SIZE}
        total={artifacts.length}
        onPage={(files) => setParams({ artifact: null, files })}
      />
    </>
  )
}
