import { z } from 'zod'
import { digestOfValue } from '@/lib/values/hash'
import { withoutKnownSecrets } from '../models/keys'
import type { FileSet } from './file-set'

/** Raise it when the actions, or the way that tests are scored, change what a Trial would come to. */
const SANDBOX_VERSION = 1

export const SANDBOX_DEFAULTS = { memoryMb: 2048, cpus: 1, processes: 1024, commandSeconds: 120 }
export const BUILD_SECONDS = 1800
export const TESTS_SECONDS = 600
export const TESTS_FOLDER = '/tests'

/** A NUL cannot be passed to a program. */
export const argumentSchema = z.string().refine((text) => !text.includes('\0'), 'cannot hold a NUL character')
export const secondsSchema = z.number().positive().max(86_400)
export const variablesSchema = z.record(
  z.string().regex(/^[A-Za-z_]\w*$/, 'is no name for a variable'),
  argumentSchema.optional(),
)
/** One that starts with a dash would be read as an option of the engine. */
export const engineNameSchema = z.string().regex(/^\w[\w.:/@-]*$/, 'is not a valid name')
export const workdirSchema = argumentSchema.regex(/^\//, 'must be an absolute path')

export type Variables = Readonly<Record<string, string | undefined>>

export type ImageSource =
  /** `id` is what the name stood for when the Job was planned, if that is known. */
  { name: string; id?: string } | { context: FileSet; dockerfile: string; seconds: number; shownAs: string }

export interface Healthcheck {
  command: string
  timeoutSeconds: number
  intervalSeconds: number
  retries: number
  /** Failures do not count for this long. */
  startSeconds: number
}

/** One Task's container. */
export interface SandboxSpec {
  image: ImageSource
  files: FileSet
  workdir?: string
  /** Where neither the spec nor the image names one. */
  defaultWorkdir: string
  /** Made at the start, for anyone to write in. */
  folders?: string[]
  network: boolean
  env: Variables
  user?: string
  memoryMb: number
  cpus: number
  processes: number
  commandSeconds: number
  /** The Agent's time for this Task, unless the eval sets it. */
  agentSeconds?: number
  healthcheck?: Healthcheck
  /** What the oracle runs. It is no part of the Task's pin. */
  solution?: { files: FileSet; variables(): Variables }
}

/** One Verifier's tests for one Task. */
export interface TestsSpec {
  command: string
  files: FileSet
  /** The first of these that is written holds the score. */
  rewards: string[]
  report?: string
  seconds: number
  env: Variables
  user?: string
  keepProcesses: boolean
}

export function pinSandbox({ image, files, solution, ...settings }: SandboxSpec): string {
  const source = 'name' in image ? image.name : [image.dockerfile, image.context.digest]
  return digestOfValue(withoutKnownSecrets({ ...settings, source, files: files.digest, SANDBOX_VERSION }))
}

export function pinTests({ files, ...settings }: TestsSpec): string {
  return digestOfValue(withoutKnownSecrets({ ...settings, files: files.digest }))
}
