import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Artifact, ArtifactRole } from '@/lib/domain/artifact'
import { formatBytes } from '@/lib/domain/format'
import { ShortId } from '@/components/ui/copyable'
import { Table } from '@/components/ui/table'

const ROLE_LABELS: Record<ArtifactRole, string> = {
  episode: 'Episode records',
  trajectory: 'Trajectory',
  evidence: 'Given to the Verifiers',
  output: 'Output',
  log: 'Log',
  original: 'Imported original',
}

export function Artifacts({
  artifacts,
  urlOf,
}: {
  artifacts: Artifact[]
  urlOf: (path: string) => string
}): ReactNode {
  return (
    <Table label="Artifacts">
      <thead>
        <tr>
          <th>File</th>
          <th>What it is</th>
          <th className="figure">Size</th>
          <th>SHA-256</th>
        </tr>
      </thead>
      <tbody>
        {artifacts.map(({ path, role, size, sha256 }) => (
          <tr key={path}>
            <th scope="row" className="min-w-52">
              <a
                href={urlOf(path)}
                download
                className="flex items-center gap-2 wrap-anywhere hover:text-accent"
              >
                <Download className="size-3.5 shrink-0 text-muted" />
                {path}
              </a>
            </th>
            <td className="whitespace-nowrap text-muted">{ROLE_LABELS[role]}</td>
            <td className="figure">{formatBytes(size)}</td>
            <td className="py-1">
              <ShortId id={sha256} />
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  )
}
