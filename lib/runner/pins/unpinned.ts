import { existsSync, readFileSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename, isAbsolute, join, sep } from 'node:path'
import type { Agent } from '@/lib/contracts/agent'
import type { AgentPlan } from '@/lib/domain/job/plan'
import { findSecrets } from '@/lib/domain/secrets'
import { digestOfValue } from '@/lib/values/hash'
import { type Program, programOf } from '../harnesses/command/program'
import { isHttpHarness } from '../harnesses/http/harness'
import type { AgentPart } from '../load/matrix'
import { type Code, digestUnlistedFiles, findUnlistedFile } from './unlisted-files'

// Pins are frozen, and do not cover all that an Agent depends on. Reuse must know the rest, or it would pass off
// an old answer as a new Agent's. These rules read text, and where they err, a Trial is played again.

/** The source of one part of an Agent, with all that it reaches. */
export interface AgentCode {
  digest: string
  code: Code[]
}

interface Survey extends Pick<AgentPlan, 'unpinned' | 'packages'> {
  /** Why a change to the Agent might not show. Null where its author answers for that with a `version`. */
  unseen: string | null
}

interface Manifest {
  version?: unknown
}

const READS_FILES =
  /\b(readFile|readdir|createReadStream)(Sync)?\s*\((?!\s*new\s+URL\s*\(\s*['"][^'"]*['"]\s*,)/
const REACHES_OUTSIDE: [RegExp, string][] = [
  [READS_FILES, 'its code reads files'],
  [/\b(child_process|execa)\b/, 'its code starts a program'],
  [/(?<!\.\s*)\bfetch\s*\(|['"](axios|got|ky|undici|(node:)?https?)['"]/, 'its code calls a service'],
]
const PACKAGE_IMPORT = /\b(?:from|import|require)[\s(]*['"]((?:@[\w.-]+\/)?\w[\w.-]*)['"/]/g

/** The installed packages that the code imports by name, each with its folder. */
function findPackages(code: readonly Code[]): { name: string; folder: string }[] {
  return code.flatMap(({ path, text }) =>
    Array.from(text.matchAll(PACKAGE_IMPORT)).flatMap(([, name = '']) => {
      const places = name === 'trialbook' ? [] : (createRequire(path).resolve.paths(name) ?? [])
      const folder = places.map((place) => join(place, name)).find(existsSync)
      return folder ? { name, folder } : []
    }),
  )
}

/** Modules in different folders may each have their own copy of a package. */
function readVersions(code: readonly Code[]): [string, string][] {
  const manifests = new Map(
    findPackages(code).map(({ name, folder }) => [join(folder, 'package.json'), name]),
  )
  const versions = new Map<string, Set<string>>()
  for (const [manifest, name] of manifests) {
    const { version } = existsSync(manifest) ? (JSON.parse(readFileSync(manifest, 'utf8')) as Manifest) : {}
    if (version) versions.set(name, (versions.get(name) ?? new Set<string>()).add(String(version)))
  }
  return Array.from(versions, ([name, found]) => [name, [...found].sort().join(', ')])
}

function findLinkedPackage(code: readonly Code[]): string | undefined {
  // A package that is a link out of `node_modules` is the author's own, as in a workspace.
  const linked = findPackages(code).find(
    ({ folder }) => !realpathSync(folder).split(sep).includes('node_modules'),
  )
  return linked && `its code imports the linked package ${linked.name}`
}

function findGapInCode(code: readonly Code[]): string | undefined {
  return (
    findLinkedPackage(code) ??
    REACHES_OUTSIDE.find(([pattern]) => code.some(({ text }) => pattern.test(text)))?.[1]
  )
}

function readProgram(program: Program): Code[] {
  return program.pinned.map(({ path, bytes }) => ({ path, text: bytes.toString() }))
}

function findGapInProgram(files: readonly Code[]): string | undefined {
  if (files.length === 0) return 'its program is installed, and no file of it is pinned'
  const unlisted = findUnlistedFile(files)
  return unlisted
    ? `its program uses ${basename(unlisted)}, which \`files\` does not list`
    : findLinkedPackage(files)
}

/** As in a pin, secrets, addresses, ports and places on disk are left out. */
function digestVariables(code: readonly Code[]): [string, string][] {
  const words = new Set(
    code.flatMap(({ text }) => (/env|\$\{?[A-Z]/i.test(text) && text.match(/\w+/g)) || []),
  )
  // A shell sets `_` to the command that it ran, and code uses that name for what it ignores.
  words.delete('_')
  return Object.entries(process.env).flatMap(([name, value = '']): [string, string][] => {
    // A key that was left empty is a secret too, or filling it in would change the Agent.
    if (!words.has(name) || findSecrets(name, value || 'empty').length > 0) return []
    const isPlace = isAbsolute(value) || /^\w+:\/\//.test(value) || /(^|_)(PORT|HOST)$/.test(name)
    return isPlace ? [] : [[name, digestOfValue(value)]]
  })
}

/** What an Agent depends on beside its pin. `around` is the code that it runs against, such as the Environment's. */
export function surveyAgent(
  agent: Agent,
  readCode: (part: AgentPart) => AgentCode,
  around: AgentCode['code'],
): Survey {
  const { harness, prompt, model, version, timeoutSeconds } = agent
  const program = programOf(harness)
  const programFiles = program ? readProgram(program) : []
  const harnessCode = harness && !isHttpHarness(harness) ? readCode('harness').code : []
  // The pin has only the name of a model object.
  const modelObject = typeof model === 'object' ? readCode('model') : null
  const otherCode = [
    ...(typeof prompt === 'function' ? readCode('prompt').code : []),
    ...(modelObject?.code ?? []),
  ]
  const allCode = [...otherCode, ...harnessCode, ...programFiles, ...around]
  // A module's imports are all pinned, unlike a program's.
  const readsFiles = program || allCode.some(({ text }) => READS_FILES.test(text))
  const inputs = [...digestVariables(allCode), ...(readsFiles ? digestUnlistedFiles(allCode) : [])]
  const versions = readVersions(allCode)
  if (modelObject) inputs.push(["its model's code", modelObject.digest])
  if (timeoutSeconds !== undefined) inputs.push(['timeoutSeconds', digestOfValue(timeoutSeconds)])
  const gap =
    version === undefined &&
    (findGapInCode(otherCode) ?? (program ? findGapInProgram(programFiles) : findGapInCode(harnessCode)))
  return {
    ...(inputs.length > 0 && { unpinned: Object.fromEntries(inputs.sort()) }),
    ...(versions.length > 0 && { packages: Object.fromEntries(versions.sort()) }),
    unseen: gap ? `${gap}, so a change might not show. Give the Agent a \`version\` to reuse it` : null,
  }
}
