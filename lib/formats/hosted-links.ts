import { randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { type HostedLink, hostedLinkSchema, type ProjectAddress } from '@/lib/domain/job/hosted-link'
import { digestOfValue, hexOfDigest } from '@/lib/values/hash'
import { readDocument, toDocument } from './job-folder/documents'

const LINKS_FOLDER = 'hosted'

/** In the home, because a run has no database and an import has no Job folder. */
function linksDirectory(home: string, localJobId: string): string {
  return join(home, LINKS_FOLDER, localJobId)
}

function linkFile(home: string, localJobId: string, { server, project }: ProjectAddress): string {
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

export function readLink(home: string, localJobId: string, place: ProjectAddress): HostedLink | null {
  const file = linkFile(home, localJobId, place)
  return existsSync(file) ? readDocument(file, hostedLinkSchema) : null
}

export function readLinks(home: string, localJobId: string): HostedLink[] {
  const directory = linksDirectory(home, localJobId)
  return (existsSync(directory) ? readdirSync(directory) : [])
    .filter((file) => file.endsWith('.json'))
    .map((file) => readDocument(join(directory, file), hostedLinkSchema))
}

/** Every Job of this home that was recorded, once for each project. */
export function listLinks(home: string): { localJobId: string; hostedJobId: string }[] {
  const root = join(home, LINKS_FOLDER)
  return (existsSync(root) ? readdirSync(root, { withFileTypes: true }) : [])
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) =>
      readLinks(home, name).map(({ job_id }) => ({ localJobId: name, hostedJobId: job_id })),
    )
}

/** Tells without asking any server. */
export function wasRecorded(home: string, localJobId: string): boolean {
  return existsSync(linksDirectory(home, localJobId))
}
