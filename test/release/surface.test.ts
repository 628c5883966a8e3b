import { readdirSync, readFileSync } from 'node:fs'
import { parse } from '@babel/parser'
import type { Node } from '@babel/types'
import type { Command } from 'commander'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { API_ROOT } from '@/lib/api/route'
import { ROUTES } from '@/lib/api/routes'
import { createProgram } from '@/lib/cli/program'
import { packagePath } from '@/lib/system/package-root'

const SETTING = /\b(?:(?:TRIALBOOK|OPENAI|ANTHROPIC|OPENROUTER|AWS)_[A-Z0-9_]+|DATABASE_URL|PORT)\b/g

function filesUnder(folder: string, ending: RegExp): string[] {
  const paths = readdirSync(packagePath(folder), { recursive: true, encoding: 'utf8' })
  return paths.filter((path) => ending.test(path)).map((path) => `${folder}/${path}`)
}

const nameOf = (node: Node) => (node.type === 'Identifier' ? node.name : '')

/** From the built declarations, which hold whatever an export's type reaches. */
function sdk(): string[] {
  const source = readFileSync(packagePath('dist/index.d.mts'), 'utf8')
  const { body } = parse(source, { sourceType: 'module', plugins: [['typescript', { dts: true }]] }).program
  return body.flatMap((node) => {
    if (node.type === 'ExportNamedDeclaration') return node.specifiers.map(({ exported }) => nameOf(exported))
    if (node.type !== 'TSInterfaceDeclaration' && node.type !== 'ClassDeclaration') return []
    return node.body.body.flatMap((member) =>
      'key' in member && nameOf(member.key) && !('accessibility' in member && member.accessibility)
        ? `${node.id!.name}.${nameOf(member.key)}`
        : [],
    )
  })
}

function commands(command: Command, parent = ''): string[] {
  const name = `${parent} ${command.name()}`.trim()
  const inputs = command.registeredArguments.map(({ required, variadic }) =>
    (required ? '<…>' : '[…]').replace('…', variadic ? 'values' : 'value'),
  )
  return [
    [name, ...inputs].join(' '),
    // Hidden flags are for our own child processes.
    ...command.options
      .filter(({ hidden }) => !hidden)
      .map(({ flags, argChoices }) => [name, flags, argChoices?.join('|')].join(' ').trim()),
    ...command.commands.flatMap((child) => commands(child, name)),
  ]
}

function fieldsOf(schema: unknown, io: 'input' | 'output'): string[] {
  if (!(schema instanceof z.ZodType)) return []
  const described = z.toJSONSchema(schema, { io, unrepresentable: 'any' })
  const shapes = described.oneOf ?? described.anyOf ?? [described]
  return shapes.flatMap(({ properties = {} }) => Object.keys(properties))
}

function api(): string[] {
  return ROUTES.flatMap(({ method, path, query, body, reply }) => {
    const route = `${method} ${API_ROOT}${path}`
    return [
      route,
      ...fieldsOf(query, 'input').map((field) => `${route} query ${field}`),
      ...fieldsOf(body, 'input').map((field) => `${route} body ${field}`),
      ...fieldsOf(reply, 'output').map((field) => `${route} reply ${field}`),
    ]
  })
}

function pages(): string[] {
  return filesUnder('app', /page\.tsx$/).map(
    (path) => path.replace(/^app|\/\(\w+\)|\/page\.tsx$/g, '') || '/',
  )
}

function settings(): string[] {
  return filesUnder('lib', /(?<!\.test)\.ts$/).flatMap(
    (path) => readFileSync(packagePath(path), 'utf8').match(SETTING) ?? [],
  )
}

const SURFACE = { sdk, commands: () => commands(createProgram()), api, pages, settings }

// Users' programs rely on every line. `vitest -u` may add lines, but none may go: see CONTRIBUTING.md.
test.each(Object.entries(SURFACE))('the public surface is the one that we keep: %s', async (part, list) => {
  const lines = [...new Set(list())].sort()
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot(`surface/${part}.txt`)
})
