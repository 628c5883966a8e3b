import { existsSync, lstatSync, readdirSync, readFileSync, rmSync, type Stats } from 'node:fs'
import { join } from 'node:path'
import mime from 'mime'
import { messageOf } from '@/lib/domain/errors'
import type { AddArtifactStep, ExecutionKey } from '@/lib/domain/recorder'
import { artifactPathSchema } from '@/lib/domain/trial/artifact'
import { bytesWithoutSecrets } from '../../models/keys'
import { AGENT_FOLDER, logName, STREAMS, type WorkspaceHandle } from './workspace'

const MAX_ENTRIES = 1_000
const MAX_MEGABYTES = 50
const OMISSIONS_LOG = 'artifacts.log'
const TRAJECTORY_NAME = /trajectory[^/]*\.jsonl?$/i

type Collected = Pick<AddArtifactStep, 'path' | 'role' | 'media_type'> & { content: Uint8Array }

function logOf(path: string, content: Uint8Array): Collected {
  return { path, role: 'log', media_type: 'text/plain', content }
}

function whyLeftOut(path: string, stats: Stats, bytesLeft: number): string | null {
  if (!stats.isFile() || stats.nlink > 1) return 'it is a link, or not a plain file'
  if (!artifactPathSchema.safeParse(path).success) return 'its path is too long, or holds a backslash'
  return stats.size > bytesLeft ? `the files would pass ${MAX_MEGABYTES} MB` : null
}

/** Goes level by level, so that a deep tree of dependencies does not crowd out the files at the top. */
function readAgentFiles(directory: string): Collected[] {
  const files: Collected[] = []
  const omissions: string[] = []
  const paths: string[] = readdirSync(directory).filter((name) => name === AGENT_FOLDER)
  let bytesLeft = MAX_MEGABYTES * 1_000_000
  for (const [index, path] of paths.entries()) {
    if (index > MAX_ENTRIES) {
      omissions.push(
        `${path} and all after it were left out: there are over ${MAX_ENTRIES} files and folders.`,
      )
      break
    }
    try {
      const place = join(directory, path)
      const stats = lstatSync(place)
      if (stats.isDirectory()) {
        for (const name of readdirSync(place).sort()) paths.push(`${path}/${name}`)
        continue
      }
      const reason = whyLeftOut(path, stats, bytesLeft)
      if (reason) throw new Error(reason)
      const role = TRAJECTORY_NAME.test(path) ? 'trajectory' : 'output'
      const media_type = mime.getType(path) ?? 'application/octet-stream'
      files.push({ path, role, media_type, content: readFileSync(place) })
      bytesLeft -= stats.size
    } catch (error) {
      omissions.push(`${path} was left out: ${messageOf(error)}.`)
    }
  }
  return omissions.length > 0
    ? [...files, logOf(OMISSIONS_LOG, Buffer.from(`${omissions.join('\n')}\n`))]
    : files
}

function readLogs(directory: string): Collected[] {
  return STREAMS.map(logName)
    .filter((name) => existsSync(join(directory, name)))
    .map((name) => logOf(name, readFileSync(join(directory, name))))
}

/** Takes what a workspace holds, without keys, and removes it. It never throws: the result matters more. */
export function collectWorkspace(key: ExecutionKey, { directory, keys }: WorkspaceHandle): AddArtifactStep[] {
  const collected: Collected[] = []
  try {
    collected.push(...readLogs(directory), ...readAgentFiles(directory))
    rmSync(directory, { recursive: true, force: true })
  } catch (error) {
    collected.push(
      logOf(OMISSIONS_LOG, Buffer.from(`${directory} could not be cleared: ${messageOf(error)}\n`)),
    )
  }
  const { trial_id, execution_id } = key
  return collected.map((file) => {
    const content = bytesWithoutSecrets(file.content, keys)
    return { type: 'add_artifact', trial_id, execution_id, ...file, content }
  })
}
