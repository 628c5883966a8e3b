import { posix } from 'node:path'
import { z } from 'zod'
import { download, plainText } from '@/lib/api/download'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { findMatches, getOutlineTotals, listStripBars, listTurns } from '@/lib/store/episodes/read-outline'
import { getRecordJson, listTimelineEntries } from '@/lib/store/episodes/read-records'
import { getRequestPage } from '@/lib/store/episodes/read-request'
import {
  getBlindField,
  getBlindRecordJson,
  getBlindRequestPage,
  listBlindEntries,
  openBlindImage,
} from '@/lib/store/reviews/blind/blind-reads'
import { parseJson } from '@/lib/values/json'
import { declareRead } from './declare'
import { ofExecution, ofTrial, sequenceRange, wholeNumber } from './inputs'

const placeInRequest = { sequence: wholeNumber, from: wholeNumber }

export const episodeReads = {
  records: declareRead({
    input: ofExecution.extend(sequenceRange.shape),
    run: ({ store }, { from, to, ...key }) => listTimelineEntries(store, key, { from, to }),
  }),
  record: declareRead({
    input: ofExecution.extend({ sequence: wholeNumber }),
    run: async ({ store }, { sequence, ...key }) =>
      parseJson(await getRecordJson(store, key, sequence)) as EpisodeRecord,
  }),
  request: declareRead({
    input: ofExecution.extend(placeInRequest),
    run: ({ store }, { sequence, from, ...key }) => getRequestPage(store, key, { sequence, from }),
  }),
  outline: declareRead({ input: ofExecution, run: ({ store }, key) => getOutlineTotals(store, key) }),
  strip: declareRead({
    input: ofExecution.extend({ turns: wholeNumber }),
    run: ({ store }, { turns, ...key }) => listStripBars(store, key, turns),
  }),
  turns: declareRead({
    input: ofExecution.extend({ from: wholeNumber }),
    run: ({ store }, { from, ...key }) => listTurns(store, key, from),
  }),
  matches: declareRead({
    input: ofExecution.extend({
      sought: z.union([z.literal('errors'), z.object({ text: z.string() })]),
      at: wholeNumber,
    }),
    run: ({ store }, { sought, at, ...key }) => findMatches(store, key, { sought, at }),
  }),

  // A Trial's selected execution as a reviewer may read it.
  blindRecords: declareRead({
    role: 'reviewer',
    input: ofTrial.extend(sequenceRange.shape),
    run: ({ store }, { trial_id, ...range }) => listBlindEntries(store, trial_id, range),
  }),
  blindRecord: declareRead({
    role: 'reviewer',
    input: ofTrial.extend({ sequence: wholeNumber }),
    run: async ({ store }, { trial_id, sequence }) =>
      parseJson(await getBlindRecordJson(store, trial_id, sequence)) as EpisodeRecord,
  }),
  blindRequest: declareRead({
    role: 'reviewer',
    input: ofTrial.extend(placeInRequest),
    run: ({ store }, { trial_id, ...place }) => getBlindRequestPage(store, trial_id, place),
  }),
  blindImage: declareRead({
    role: 'reviewer',
    input: ofTrial.extend({ path: z.string() }),
    run: async ({ store }, { trial_id, path }) =>
      download(posix.basename(path), await openBlindImage(store, trial_id, path)),
  }),
  blindField: declareRead({
    role: 'reviewer',
    input: ofTrial.extend({ name: z.string() }),
    run: async ({ store }, { trial_id, name }) => plainText(await getBlindField(store, trial_id, name)),
  }),
}
