import { z } from 'zod'
import { groupBy } from '@/lib/results/group'
import { type JsonText, textsIn } from '../files/json-text'
import { checkShape, invalidAt } from '../files/parse'
import type { SourceFolder } from '../files/source-folder'
import type { ZipArchive } from '../files/zip'
import { parsePythonJson } from '../files/python-json'

const HEADERS = ['header.json', '_journal/start.json']
const SAMPLE_MEMBER = /^samples\/.+?_epoch_\d+(?:\.json$|\/)/
const MEMBER = /^(_journal|samples)(\/|$)|^(header|summaries|reductions)\.json$/
const UTF8 = new TextDecoder()

export interface StoredDocument {
  value: unknown
  /** As it was written, where the document is a file of its own. */
  text?: string
}

export interface StoredSample {
  place: string
  read(): StoredDocument
}

/** What the two containers have in common. */
export interface StoredLog {
  place: string
  header: StoredDocument
  samples: StoredSample[]
}

const objectSchema = z.record(z.string(), z.unknown())
const jsonLogSchema = z.looseObject({ samples: z.array(z.unknown()).nullish() })

export function readJsonLog(json: JsonText, place: string): StoredLog {
  const { samples, ...header } = checkShape(jsonLogSchema, json.readApart('samples'), () => place)
  return {
    place,
    header: { value: header },
    samples: textsIn(samples).map((sample, index) => ({
      place: `${place}, sample ${index + 1}`,
      read: () => ({ value: sample.read() }),
    })),
  }
}

function readMember(zip: ZipArchive, name: string): StoredDocument {
  const text = UTF8.decode(zip.read(name))
  return { value: parsePythonJson(text, zip.placeOf(name)), text }
}

/** A chunked sample is a folder, in which each list is cut into files named after their first index. */
function joinChunks(zip: ZipArchive, folder: string, members: readonly string[]): StoredDocument {
  const read = <Value>(name: string, schema: z.ZodType<Value>): Value =>
    checkShape(schema, readMember(zip, folder + name).value, () => zip.placeOf(folder + name))
  const join = (list: string): unknown[] =>
    members
      .flatMap((name) => new RegExp(`^${list}/(\\d+)\\.json$`).exec(name.slice(folder.length))?.[1] ?? [])
      .sort((a, b) => Number(a) - Number(b))
      .flatMap((start) => read(`${list}/${start}.json`, z.array(z.unknown())))
  const value = {
    ...read('sample.json', objectSchema),
    ...(zip.has(`${folder}metadata.json`) && { metadata: read('metadata.json', objectSchema) }),
    events: join('events'),
    events_data: { messages: join('messages'), calls: join('calls') },
    attachments: join('attachments'),
  }
  return { value }
}

/** The members of a `.eval` that was unzipped into this folder. Its other files are none of the log's. */
export function unzippedLog(folder: SourceFolder): ZipArchive {
  const membersIn = (path: string): string[] => {
    const { files, folders } = folder.list(path)
    const isMember = (name: string): boolean => MEMBER.test(name)
    return [...files.filter(isMember), ...folders.filter(isMember).flatMap(membersIn)]
  }
  return {
    names: membersIn('.'),
    has: (name) => folder.find(name) !== null,
    placeOf: (name) => folder.placeOf(name),
    read: (name) => folder.readBytes(name),
  }
}

/** A log that is live, or was killed, has only the header that it started with. */
export function readEvalLog(zip: ZipArchive, place: string): StoredLog {
  const header = HEADERS.find((name) => zip.has(name))
  if (!header) throw invalidAt(place, `this Inspect log has neither ${HEADERS.join(' nor ')}.`)
  const bySample = groupBy(zip.names, (name) => SAMPLE_MEMBER.exec(name)?.[0] ?? '')
  bySample.delete('')
  return {
    place,
    header: readMember(zip, header),
    samples: [...bySample].map(([name, members]) => ({
      place: zip.placeOf(name),
      read: () => (name.endsWith('/') ? joinChunks(zip, name, members) : readMember(zip, name)),
    })),
  }
}
