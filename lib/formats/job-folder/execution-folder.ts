import { createHash } from 'node:crypto'
import { appendFileSync, createReadStream, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { copyFile, link } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { TrialbookError } from '@/lib/domain/errors'
import type { JobPlan } from '@/lib/domain/job/plan'
import type { AddArtifactStep, FinishExecutionStep } from '@/lib/domain/recorder'
import {
  type ArtifactContent,
  artifactPathSchema,
  ATIF_ARTIFACT,
  EPISODE_ARTIFACT,
  MEDIA_FOLDER,
} from '@/lib/domain/trial/artifact'
import { type EpisodeRecord, episodeRecordSchema } from '@/lib/domain/trial/episode'
import type { Receipt } from '@/lib/domain/trial/execution'
import { digestOfBytes, digestOfHash, hexOfDigest } from '@/lib/values/hash'
import { stringifyJson } from '@/lib/values/json'
import { toAtif } from '../atif/writer'
import { readJsonLines, sizeOf, toJsonLines } from '../files/json-lines'
import { checkShape } from '../files/parse'
import { cutFile, findDocument, replaceDocument, toDocument } from './documents'
import {
  EPISODE_FILE,
  MANIFEST_FILE,
  type ManifestEntry,
  manifestSchema,
  RECEIPT_FILE,
  RESULT_FILE,
} from './layout'

type NewArtifact = Pick<AddArtifactStep, 'path' | 'role' | 'media_type' | 'content'>

const MAX_FILE_NAME_BYTES = 255
const OWN_FILES = [MANIFEST_FILE, 'artifacts/.manifest.json', EPISODE_FILE]

function isInMemory(content: ArtifactContent): content is string | Uint8Array {
  return typeof content === 'string' || content instanceof Uint8Array
}

async function measure(content: ArtifactContent): Promise<Pick<ManifestEntry, 'sha256' | 'size'>> {
  if (isInMemory(content)) return { sha256: digestOfBytes(content), size: Buffer.byteLength(content) }
  const hash = createHash('sha256')
  for await (const chunk of createReadStream(content.file)) hash.update(chunk as Buffer)
  return { sha256: digestOfHash(hash), size: sizeOf(content.file) }
}

async function writeContent(target: string, content: ArtifactContent): Promise<void> {
  if (isInMemory(content)) writeFileSync(target, content)
  else await copyFile(content.file, target)
}

/** JSON drops a key whose value is undefined, and the record would then not read back. */
function withEveryKey(record: EpisodeRecord): EpisodeRecord {
  if (record.kind === 'model.call') return record
  const key = record.kind === 'message' ? 'content' : 'observation'
  return record[key] === undefined ? { ...record, [key]: null } : record
}

/** One path is the other or lies within it, on a file system that may ignore letter case. */
function overlap(first: string, second: string): boolean {
  const [a, b] = [`${first.toLowerCase()}/`, `${second.toLowerCase()}/`]
  return a.startsWith(b) || b.startsWith(a)
}

export interface FolderOptions {
  /** The Job is on record elsewhere, so its artifacts and receipts are kept as given, and none is added. */
  isCopy?: boolean
}

/** The files of one execution that has yet to finish. */
export class ExecutionFolder {
  private readonly records: EpisodeRecord[] = []
  private readonly artifacts = new Map<string, ManifestEntry>()
  private manifestIsBehind = false

  /** Takes up whatever an earlier process left in the folder. */
  constructor(
    private readonly directory: string,
    private readonly job: JobPlan,
    private readonly options: FolderOptions,
    /** Where the Job's executions have written each image or file, by its digest. */
    private readonly mediaFiles: Map<string, string>,
  ) {
    if (mkdirSync(join(directory, 'artifacts'), { recursive: true }) !== undefined) return
    const lines = [...readJsonLines(join(directory, EPISODE_FILE), episodeRecordSchema)]
    for (const { value } of lines) this.records.push(value)
    cutFile(join(directory, EPISODE_FILE), lines.at(-1)?.end ?? 0)
    const manifest = findDocument(join(directory, MANIFEST_FILE), manifestSchema)
    for (const entry of manifest?.artifacts ?? []) this.artifacts.set(entry.path, entry)
  }

  appendRecords(records: readonly EpisodeRecord[]): void {
    const count = this.records.length
    const added = records.filter(({ sequence }) => sequence > count)
    if (added.length === 0) return
    if (added.some(({ sequence }, index) => sequence !== count + index + 1)) {
      throw new TrialbookError('conflict', `The records after number ${count} of an episode leave a gap.`)
    }
    appendFileSync(join(this.directory, EPISODE_FILE), toJsonLines(added.map(withEveryKey)))
    for (const record of added) this.records.push(record)
  }

  async addArtifact({ path: given, role, media_type, content }: NewArtifact): Promise<void> {
    checkShape(artifactPathSchema, given, () => `The artifact "${given}"`)
    const { isCopy } = this.options
    const isEpisode = given === EPISODE_ARTIFACT && role === 'episode'
    // The episode's own file is made from its records.
    if (isEpisode && !isCopy) return
    const path = given === EPISODE_ARTIFACT && !isCopy ? `agent-${given}` : given
    if (this.artifacts.has(path)) return
    const { sha256, size } = await measure(content)
    // A run's records were read from this very file, whereas an import's may have been mapped from it.
    const holdsRecords = isEpisode && this.job.origin.kind === 'run'
    const wanted = `${role === 'log' ? 'logs' : 'artifacts'}/${path}`
    const file = size === 0 ? null : holdsRecords ? EPISODE_FILE : this.chooseFile(wanted, sha256)
    if (file !== null) {
      const target = join(this.directory, file)
      if (dirname(file) !== 'artifacts') mkdirSync(dirname(target), { recursive: true })
      if (path.startsWith(MEDIA_FOLDER)) await this.writeMedia(target, content, sha256)
      else await writeContent(target, content)
    }
    this.artifacts.set(path, { path, role, media_type, sha256, size, file })
    this.manifestIsBehind = true
  }

  saveManifest(): void {
    if (!this.manifestIsBehind) return
    replaceDocument(join(this.directory, MANIFEST_FILE), { artifacts: [...this.artifacts.values()] })
    this.manifestIsBehind = false
  }

  /** The receipt comes last: an execution that has one is whole. */
  async finish({ result, receipt, retrying }: FinishExecutionStep): Promise<Receipt> {
    const { isCopy } = this.options
    if (this.records.length > 0 && !isCopy) await this.addEpisodeArtifacts(receipt)
    this.saveManifest()
    const stored = { ...result, output: result.output ?? null, retrying }
    writeFileSync(join(this.directory, RESULT_FILE), toDocument(stored))
    const hashes = [...this.artifacts.values()].map(({ path, sha256 }) => [path, sha256] as const)
    const filled = isCopy ? receipt : { ...receipt, artifact_hashes: Object.fromEntries(hashes) }
    replaceDocument(join(this.directory, RECEIPT_FILE), filled)
    return filled
  }

  private async addEpisodeArtifacts(receipt: Receipt): Promise<void> {
    this.artifacts.set(EPISODE_ARTIFACT, {
      path: EPISODE_ARTIFACT,
      role: 'episode',
      media_type: 'application/x-ndjson',
      ...(await measure(readFileSync(join(this.directory, EPISODE_FILE)))),
      file: EPISODE_FILE,
    })
    this.manifestIsBehind = true
    if (this.artifacts.has(ATIF_ARTIFACT)) return
    const agent = this.job.agents.find(({ name }) => name === receipt.agent_name)
    const trajectory = toAtif({ records: this.records, receipt, agent })
    if (trajectory === null) return
    const content = `${stringifyJson(trajectory)}\n`
    await this.addArtifact({
      path: ATIF_ARTIFACT,
      role: 'trajectory',
      media_type: 'application/json',
      content,
    })
  }

  /** Every attempt at a Task holds its files, so they share one copy where the file system has hard links. */
  private async writeMedia(target: string, content: ArtifactContent, sha256: string): Promise<void> {
    const earlier = this.mediaFiles.get(sha256)
    if (earlier) await link(earlier, target).catch(() => writeContent(target, content))
    else await writeContent(target, content)
    this.mediaFiles.set(sha256, target)
  }

  /** An artifact that cannot have the file it asks for is kept under its digest. */
  private chooseFile(wanted: string, sha256: string): string {
    const taken = [...OWN_FILES, ...[...this.artifacts.values()].flatMap(({ file }) => file ?? [])]
    const isFree =
      !taken.some((file) => overlap(file, wanted)) &&
      wanted.split('/').every((part) => Buffer.byteLength(part) <= MAX_FILE_NAME_BYTES) &&
      artifactPathSchema.safeParse(wanted).success
    return isFree ? wanted : `displaced/${hexOfDigest(sha256)}`
  }
}

export function hasReceipt(executionDirectory: string): boolean {
  return existsSync(join(executionDirectory, RECEIPT_FILE))
}
