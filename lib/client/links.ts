import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { digestOfValue, hexOfDigest } from '@/lib/domain/hash'
import { type HostedLink, hostedLinkSchema } from '@/lib/domain/hosted/link'
import { readDocument, toDocument } from '@/lib/formats/job-folder/documents'

type Place = Pick<HostedLink, 'server' | 'project'>

/** In the home, because a run has no database and an import has no Job folder. */
export function linksDirectory(home: string, localJobId: string): string {
  return join(home, 'hosted', localJobId)
}

function linkFile(home: string, localJobId: string, { server, project }: Place): string {
  const name = hexOfDigest(digestOfValue([server, project])).slice(0, 24)
  return join(linksDirectory(home, localJobId), `${name}.json`)
}

/** A Job has one link for each project that it was recorded in. */
export function saveLink(home: string, localJobId: string, link: HostedLink): void {
  const file = linkFile(home, localJobId, link)
  const staged = `${file}.${randomUUID()}`
  mkdirSync(dirname(file), { recursive: true })
  writeFileSync(staged, toDocument(link))
  renameSync(staged, file)
}

export function readLink(home: string, localJobId: string, place: Place): HostedLink | null {
  const file = linkFile(home, localJobId, place)
  return existsSync(file) ? readDocument(file, hostedLinkSchema) : null
}

/** Tells without asking any server. */
export function wasRecorded(home: string, localJobId: string): boolean {
  return existsSync(linksDirectory(home, localJobId))
}
