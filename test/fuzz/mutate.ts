import fc from 'fast-check'
import { ODD_KEYS, ODD_VALUES, oddValuesLike } from './odd-values'

export type Files = Record<string, string | Buffer>

/** `place` and `choice` are taken modulo whatever there is to choose from. */
interface Edit {
  kind: keyof typeof WEIGHTS
  place: number
  choice: number
}

const WEIGHTS = {
  alike: 8,
  everywhere: 6,
  retype: 4,
  drop: 3,
  double: 2,
  key: 2,
  borrow: 2,
  cut: 1,
  flip: 1,
  lose: 1,
}

const kind = fc.oneof(
  ...Object.entries(WEIGHTS).map(([name, weight]) => ({ weight, arbitrary: fc.constant(name) })),
)

/** Few at a time, so that most of a document stays sound and a fault is reached. */
export const edits = fc.noBias(
  fc.array(fc.record({ kind, place: fc.nat(), choice: fc.nat() }), { minLength: 1, maxLength: 3 }),
) as fc.Arbitrary<Edit[]>

const pick = <Item>(items: readonly Item[], index: number) => items[index % items.length]

interface Node {
  parent: object
  key: string
  path: string
}

function* nodesOf(parent: unknown, path: string): Generator<Node> {
  if (typeof parent !== 'object' || parent === null) return
  for (const key of Object.keys(parent)) {
    yield { parent, key, path: `${path}.${key}` }
    yield* nodesOf(parent[key], `${path}.${key}`)
  }
}

/** Stands in a document for JSON text that is written as it is, such as a key that comes twice. */
const verbatim = (json: string) => `@@${Buffer.from(json).toString('hex')}@@`

function write(value: unknown): string {
  return JSON.stringify(value).replaceAll(/"@@(\w+)@@"/g, (_, hex) => Buffer.from(hex, 'hex').toString())
}

/** A JSON document as a list of one, JSON Lines as a list of many, and nothing for any other file. */
function documentsIn(content: string | Buffer): unknown[] {
  for (const texts of [[String(content)], String(content).trim().split('\n')]) {
    try {
      return texts.map((text) => JSON.parse(text))
    } catch {}
  }
  return []
}

function editValue(nodes: Node[], { kind, place, choice }: Edit): string {
  const { parent, key, path } = pick(nodes, place)
  const value = parent[key]
  const odd = pick(kind === 'retype' ? ODD_VALUES : oddValuesLike(value), choice)
  if (kind === 'drop') {
    if (Array.isArray(parent)) parent.splice(Number(key), 1)
    else delete parent[key]
    return `${path} dropped`
  }
  if (kind === 'double' && Array.isArray(parent)) {
    parent.push(structuredClone(value))
    return `${path} repeated`
  }
  if (kind === 'borrow') {
    const namesakes = nodes.filter((node) => node.key === key && node.parent[key] !== value)
    const lender = pick(namesakes.length > 0 ? namesakes : nodes, choice)
    parent[key] = structuredClone(lender.parent[lender.key])
    return `${path} copied from ${lender.path}`
  }
  if (kind === 'key' && !Array.isArray(parent)) {
    const name = JSON.stringify(pick(ODD_KEYS, choice))
    parent[verbatim(name)] = structuredClone(value)
    return `${path} also under ${name}`
  }
  if (kind === 'double') parent[verbatim(JSON.stringify(key))] = verbatim(odd)
  else parent[key] = verbatim(odd)
  if (kind === 'everywhere') {
    // A name must change wherever it is referred to, and a figure in every row to make a sum overflow.
    for (const node of nodes) {
      const isSame = typeof value === 'string' ? node.parent[node.key] === value : node.key === key
      if (isSame) node.parent[node.key] = verbatim(odd)
    }
  }
  return `${path} = ${odd.slice(0, 40)} (${kind})`
}

function editBytes(files: Files, { kind, place, choice }: Edit): string {
  const name = pick(Object.keys(files), place)
  const bytes = Buffer.from(files[name])
  const offset = choice % (bytes.length || 1)
  if (kind === 'lose' && Object.keys(files).length > 1) {
    delete files[name]
    return `${name} lost`
  }
  if (kind !== 'cut') bytes[offset] ^= 1 << (place % 8)
  files[name] = kind === 'cut' ? bytes.subarray(0, offset) : bytes
  return `${name} ${kind === 'cut' ? 'cut' : 'flipped'} at byte ${offset}`
}

const isOfBytes = ({ kind }: Edit) => ['cut', 'flip', 'lose'].includes(kind)

/** The files after the edits, and those in words. `pack` comes between the edits of values and those of bytes. */
export function mutate(original: Files, edits: Edit[], pack = (files: Files) => files) {
  const parsed = Object.entries(original)
    .map(([name, content]) => ({ name, documents: documentsIn(content) }))
    .filter(({ documents }) => documents.length > 0)
  const changes: string[] = []
  for (const edit of edits.filter((each) => !isOfBytes(each))) {
    const nodes = parsed.flatMap(({ name, documents }) => [...nodesOf(documents, name)])
    if (nodes.length > 0) changes.push(editValue(nodes, edit))
  }
  const written = parsed.map(({ name, documents }) => [
    name,
    documents.map((each) => `${write(each)}\n`).join(''),
  ])
  const files = pack({ ...original, ...Object.fromEntries(written) })
  for (const edit of edits.filter(isOfBytes)) changes.push(editBytes(files, edit))
  return { files, changes: changes.join('; ') }
}
