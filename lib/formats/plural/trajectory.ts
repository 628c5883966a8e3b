import { z } from 'zod'
import { AtifReader, loadTrajectory } from '../atif/reader'
import { addMessages } from '../chat/add-messages'
import { messagesSchema } from '@/lib/wire/message'
import { hasJsonKey } from '../files/parse'
import type { SourceFolder } from '../files/source-folder'
import { EpisodeBuilder } from '../import/episode-builder'
import { orWarn, type Warn } from '../import/import-format'
import { type Episode, readEpisode } from './episode'

const EPISODE_FILE = 'artifacts/episode.jsonl'
const DERIVED_FILES = ['atif-trajectory.json', 'trajectory.json', 'trajectory.normalized.json']

const chatSchema = z.union([
  messagesSchema,
  z.object({ messages: messagesSchema }).transform(({ messages }) => messages),
])
const transcriptSchema = z.union([
  chatSchema,
  z.object({ original: chatSchema }).transform(({ original }) => original),
])

function readDerived(folder: SourceFolder, path: string, warn: Warn): Episode {
  const episode = new EpisodeBuilder()
  const head = folder.readHead(path)
  const isAtif = !path.includes('normalized') && (hasJsonKey(head, 'step_id') || head.includes('"ATIF-'))
  if (isAtif) new AtifReader(folder, warn).read(loadTrajectory(folder, path), episode)
  else addMessages(episode, folder.readJson(path, transcriptSchema))
  return { records: episode.records, isWhole: true }
}

/** An execution's episode. Before Plural wrote one, there was only a trajectory, in ATIF or as a chat. */
export function readTrajectory(folder: SourceFolder, warn: Warn): Episode {
  const readers = [
    () => readEpisode(folder, EPISODE_FILE, warn),
    ...DERIVED_FILES.map((name) => `artifacts/${name}`)
      .filter((path) => folder.find(path))
      .map((path) => () => readDerived(folder, path, warn)),
  ]
  for (const read of readers) {
    const episode = orWarn(warn, 'Its steps are not shown.', read)
    if (episode && episode.records.length > 0) return episode
  }
  return { records: [], isWhole: true }
}
