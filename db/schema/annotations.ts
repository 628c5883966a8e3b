import { bigint, boolean, index, integer, pgTable, primaryKey, text } from 'drizzle-orm/pg-core'
import type { Annotation, Author } from '@/lib/domain/annotations/annotation'
import type { AnnotationState } from '@/lib/domain/annotations/changes'
import { cleanText, document, instant, keyText } from '../columns'
import { jobId, trialId } from './record'

/** Labels and notes. The other columns follow from `annotation`, whose list of changes only grows. */
export const annotations = pgTable(
  'annotations',
  {
    job_id: jobId,
    trial_id: trialId,
    id: keyText().notNull(),
    /** Orders them as they were stored. */
    position: bigint({ mode: 'number' }).notNull().generatedAlwaysAsIdentity(),
    kind: text().$type<Annotation['kind']>().notNull(),
    /** A note's text, or a label's name after any renaming. */
    text: cleanText().notNull(),
    state: text().$type<AnnotationState>().notNull(),
    author: cleanText().notNull(),
    author_kind: text().$type<Author['kind']>().notNull(),
    simulated: boolean().notNull(),
    sequence: integer(),
    scan_id: cleanText(),
    verifier: cleanText(),
    created_at: instant(),
    annotation: document().$type<Annotation>().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.trial_id, table.id] }),
    index('annotations_by_job').on(table.job_id, table.position),
  ],
)
