import { createHash } from 'node:crypto'
import { createReadStream, existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { TrialbookError } from '@/lib/domain/errors'
import type { JobPlan } from '@/lib/domain/job/plan'
import type { AddArtifactStep, FinishExecutionStep, Step } from '@/lib/domain/recorder'
import {
  type ArtifactContent,
  artifactPathSchema,
  ATIF_ARTIFACT,
  EPISODE_ARTIFACT,
  isFile,
  MEDIA_FOLDER,
} from '@/lib/domain/trial/artifact'
import { type EpisodeRecord, episodeRecordSchema } from '@/lib/domain/trial/episode'
import type { Receipt } from '@/lib/domain/trial/execution'
import { digestOfBytes, digestOfHash, hexOfDigest } from '@/lib/values/hash'
import { stringifyJson } from '@/lib/values/json'
import { toAtif } from '../atif/writer'
import { readJsonLines, sizeOf, toJsonLines } from '../files/json-lines'
import { checkShape } from '../files/parse'
import { ignoreWarning, orWarn } from '../import/import-format'
import { cutFile, findWholeDocument, toDocument } from './documents'
import { filesOnDisk, type FolderFiles } from './folder-files'
import type { WrittenExecution } from './just-written'
import {
  artifactStepOf,
  EPISODE_FILE,
  MANIFEST_FILE,
  type ManifestEntry,
  manifestSchema,
  RECEIPT_FILE,
  RESULT_FILE,
} from './layout'

type NewArtifact = Pick<AddArtifactStep, 'path' | 'role' | 'media_type' | 'content'>

const MAX_FILE_NAME_BYTES = 255
/** Of an artifact that is also held in memory until its execution ends. */
const MAX_HELD_BYTES = 16_000
const OWN_FILES = [MANIFEST_FILE, 'artifacts/.manifest.json', EPISODE_FILE]

async function measure(content: ArtifactContent): Promise<Pick<ManifestEntry, 'sha256' | 'size'>> {
  if (!isFile(content)) return { sha256: digestOfBytes(content), size: Buffer.byteLength(content) }
  const hash = createHash('sha256')
  for await (const chunk of createReadStream(content.file)) hash.update(chunk as Buffer)
  return { sha256: digestOfHash(hash), size: sizeOf(content.file) }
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
  /** The disk, unless given. */
  files?: FolderFiles
}

/** The files of one execution that has yet to finish. */
export class ExecutionFolder {
  private readonly records: EpisodeRecord[] = []
  private readonly artifacts = new Map<string, ManifestEntry>()
  /** Of the short artifacts, by path. */
  private readonly contents = new Map<string, ArtifactContent>()
  private readonly files: FolderFiles
  private manifestIsBehind = false

  /** Takes up whatever an earlier process left in the folder. */
  constructor(
    private readonly directory: string,
    private readonly job: JobPlan,
    private readonly options: FolderOptions,
    /** Where the Job's executions have written each image or file, by its digest. */
    private readonly mediaFiles = new Map<string, string>(),
  ) {
    this.files = options.files ?? filesOnDisk
    if (!this.files.makeFolder(join(directory, 'artifacts'))) this.takeUp()
  }

  appendRecords(records: readonly EpisodeRecord[]): void {
    const count = this.records.length
    const added = records.filter(({ sequence }) => sequence > count).map(withEveryKey)
    if (added.length === 0) return
    if (added.some(({ sequence }, index) => sequence !== count + index + 1)) {
      throw new TrialbookError('conflict', `The records after number ${count} of an episode leave a gap.`)
    }
    this.files.append(join(this.directory, EPISODE_FILE), toJsonLines(added))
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
      if (dirname(file) !== 'artifacts') this.files.makeFolder(dirname(target))
      // Every attempt at a Task holds its files, so they share one copy.
      const isMedia = path.startsWith(MEDIA_FOLDER)
      await this.files.write(target, content, isMedia ? this.mediaFiles.get(sha256) : undefined)
      if (isMedia) this.mediaFiles.set(sha256, target)
    }
    this.list({ path, role, media_type, sha256, size, file }, content)
  }

  saveManifest(): void {
    if (!this.manifestIsBehind) return
    this.files.replaceDocument(join(this.directory, MANIFEST_FILE), {
      artifacts: [...this.artifacts.values()],
    })
    this.manifestIsBehind = false
  }

  /** The receipt comes last: an execution that has one is whole. */
  async finish(step: FinishExecutionStep): Promise<WrittenExecution> {
    const { isCopy } = this.options
    if (this.records.length > 0 && !isCopy) await this.addEpisodeArtifacts(step.receipt)
    this.saveManifest()
    const result = { ...step.result, output: step.result.output ?? null }
    const document = toDocument({ ...result, retrying: step.retrying })
    await this.files.write(join(this.directory, RESULT_FILE), document)
    const entries = [...this.artifacts.values()]
    const hashes = entries.map(({ path, sha256 }) => [path, sha256] as const)
    const receipt = isCopy ? step.receipt : { ...step.receipt, artifact_hashes: Object.fromEntries(hashes) }
    this.files.replaceDocument(join(this.directory, RECEIPT_FILE), receipt)
    return {
      contents: [...this.contentSteps(step)],
      finish: { ...step, result, receipt },
      // The records take about as much again as the episode's file, and the receipt as the result.
      bytes: 2 * entries.reduce((sum, { size }) => sum + size, document.length),
    }
  }

  private *contentSteps({ trial_id, execution_id }: FinishExecutionStep): Generator<Step> {
    const key = { trial_id, execution_id }
    if (this.records.length > 0) yield { type: 'append_records', ...key, records: this.records }
    for (const entry of this.artifacts.values()) {
      const step = artifactStepOf(this.directory, key, entry)
      yield { ...step, content: this.contents.get(entry.path) ?? step.content }
    }
  }

  private list(entry: ManifestEntry, content: ArtifactContent): void {
    this.artifacts.set(entry.path, entry)
    if (!isFile(content) && entry.size <= MAX_HELD_BYTES) this.contents.set(entry.path, content)
    this.manifestIsBehind = true
  }

  private async addEpisodeArtifacts(receipt: Receipt): Promise<void> {
    const episode = readFileSync(join(this.directory, EPISODE_FILE))
    this.list(
      {
        path: EPISODE_ARTIFACT,
        role: 'episode',
        media_type: 'application/x-ndjson',
        ...(await measure(episode)),
        file: EPISODE_FILE,
      },
      episode,
    )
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

  /** Keeps what can be read, since a power cut may have emptied or shortened any of it. */
  private takeUp(): void {
    const episode = join(this.directory, EPISODE_FILE)
    let size = 0
    orWarn(ignoreWarning, '', () => {
      for (const { value, end } of readJsonLines(episode, episodeRecordSchema)) {
        this.records.push(value)
        size = end
      }
    })
    cutFile(episode, size)
    const manifest = join(this.directory, MANIFEST_FILE)
    for (const entry of findWholeDocument(manifest, manifestSchema)?.artifacts ?? []) {
      if (entry.file === null || sizeOf(join(this.directory, entry.file)) === entry.size)
        this.artifacts.set(entry.path, entry)
    }
    this.manifestIsBehind = existsSync(manifest)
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
