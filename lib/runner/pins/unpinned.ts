import { existsSync, readdirSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, isAbsolute, join, parse, sep } from 'node:path'
import type { Agent } from '@/lib/contracts/agent'
import type { AgentPlan } from '@/lib/domain/job/plan'
import { findSecrets } from '@/lib/domain/secrets'
import { digestOfValue } from '@/lib/values/hash'
import { type Program, programOf } from '../harnesses/command/program'
import { isHttpHarness } from '../harnesses/http/harness'
import type { AgentPart } from '../load/matrix'

// Pins are frozen, and do not cover all that an Agent depends on. Reuse must know the rest, or it would pass off
// an old answer as a new Agent's. These rules read text, and where they err, a Trial is played again.

interface Code {
  path: string
  text: string
}

/** The source of one part of an Agent, with all that it reaches. */
export interface AgentCode {
  digest: string
  code: Code[]
}

interface Survey extends Pick<AgentPlan, 'unpinned'> {
  /** Why a change to the Agent might not show. Null where its author answers for that with a `version`. */
  unseen: string | null
}

const REACHES_OUTSIDE: [RegExp, string][] = [
  [/\b(readFile|readdir|createReadStream)(Sync)?\s*\((?!\s*new\s+URL\s*\(\s*['"])/, 'its code reads files'],
  [/\b(child_process|execa)\b/, 'its code starts a program'],
  [/(?<!\.\s*)\bfetch\s*\(|['"](axios|got|ky|undici|(node:)?https?)['"]/, 'its code calls a service'],
]
const PACKAGE_IMPORT = /\b(?:from|import|require)[\s(]*['"]((?:@[\w.-]+\/)?\w[\w.-]*)['"/]/g

/** A package that is a link out of `node_modules` is the author's own, as in a workspace. */
function findLinkedPackage({ path, text }: Code): string | undefined {
  const names = Array.from(text.matchAll(PACKAGE_IMPORT), ([, name = '']) => name)
  return names.find((name) => {
    const places = name === 'trialbook' ? [] : (createRequire(path).resolve.paths(name) ?? [])
    const installed = places.map((place) => join(place, name)).find(existsSync)
    return installed !== undefined && !realpathSync(installed).split(sep).includes('node_modules')
  })
}

function findGapInCode(code: readonly Code[]): string | undefined {
  const linked = code.map(findLinkedPackage).find(Boolean)
  if (linked) return `its code imports the linked package ${linked}`
  return REACHES_OUTSIDE.find(([pattern]) => code.some(({ text }) => pattern.test(text)))?.[1]
}

/** A neighbour of a pinned file that it names or imports. */
function findUnlistedFile({ path, text }: Code, pinned: readonly Code[]): string | undefined {
  const imports = text.matchAll(/(?:\b(?:import|from|require\w*|source)[\s('"]+[./]*|\.\/)([\w-]+)/g)
  const imported = new Set(Array.from(imports, ([, name]) => name))
  const words = new Set(text.match(/[\w.-]+/g))
  return readdirSync(dirname(path)).find((entry) => {
    const { name, ext } = parse(entry)
    const neighbour = join(dirname(path), entry)
    const isPinned = pinned.some((file) => file.path === neighbour || file.path.startsWith(neighbour + sep))
    return !isPinned && (imported.has(name) || (ext !== '' && words.has(entry)))
  })
}

function readProgram(program: Program): Code[] {
  return program.pinned.map(({ path, bytes }) => ({ path, text: bytes.toString() }))
}

function findGapInProgram(files: readonly Code[]): string | undefined {
  if (files.length === 0) return 'its program is installed, and no file of it is pinned'
  const unlisted = files.map((file) => findUnlistedFile(file, files)).find(Boolean)
  return unlisted && `its program uses ${unlisted}, which \`files\` does not list`
}

/** As in a pin, secrets, addresses, ports and places on disk are left out. */
function digestVariables(code: readonly Code[]): [string, string][] {
  const words = new Set(
    code.flatMap(({ text }) => (/env|\$\{?[A-Z]/i.test(text) && text.match(/\w+/g)) || []),
  )
  return Object.entries(process.env).flatMap(([name, value = '']): [string, string][] => {
    if (!words.has(name) || findSecrets(name, value).length > 0) return []
    const isPlace = isAbsolute(value) || /^\w+:\/\//.test(value) || /(^|_)(PORT|HOST)$/.test(name)
    return isPlace ? [] : [[name, digestOfValue(value)]]
  })
}

/** What an Agent depends on beside its pin. */
export function surveyAgent(agent: Agent, readCode: (part: AgentPart) => AgentCode): Survey {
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
  const inputs = digestVariables([...otherCode, ...harnessCode, ...programFiles])
  if (modelObject) inputs.push(["its model's code", modelObject.digest])
  if (timeoutSeconds !== undefined) inputs.push(['timeoutSeconds', digestOfValue(timeoutSeconds)])
  const gap =
    version === undefined &&
    (findGapInCode(otherCode) ?? (program ? findGapInProgram(programFiles) : findGapInCode(harnessCode)))
  return {
    ...(inputs.length > 0 && { unpinned: Object.fromEntries(inputs.sort()) }),
    unseen: gap ? `${gap}, so a change might not show. Give the Agent a \`version\` to reuse it` : null,
  }
}
