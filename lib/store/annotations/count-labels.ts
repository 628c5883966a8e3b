import { and, eq, ne, type SQL, sql } from 'drizzle-orm'
import { annotations, trials } from '@/db/schema'
import { groupBy } from '@/lib/results/group'
import type { LabelCount } from '@/lib/results/schemas/annotations'
import type { Store } from '../store'
import { isOfJob } from '../trials/matching-trials'
import { withoutNestedLoops } from '../without-nested-loops'
import { IS_IN_FORCE } from './conditions'

function trialsWhere(condition: SQL | undefined): SQL<number> {
  return sql`count(distinct ${annotations.trial_id}) filter (where ${condition})`.mapWith(Number)
}

/** Commonest first. `condition` narrows the Trials or the labels. The Job must be known to be the project's. */
export async function countLabels({ db }: Store, jobId: string, condition?: SQL): Promise<LabelCount[]> {
  const isLabel = and(eq(annotations.kind, 'label'), ne(annotations.state, 'removed'))
  const rows = await withoutNestedLoops(db, (tx) =>
    tx
      .select({
        name: annotations.text,
        agent: trials.agent,
        count: trialsWhere(IS_IN_FORCE),
        model_labelled: trialsWhere(and(IS_IN_FORCE, eq(annotations.author_kind, 'model'))),
        checked: trialsWhere(ne(annotations.state, 'given')),
        held: trialsWhere(eq(annotations.state, 'confirmed')),
        simulated: sql<boolean>`bool_or(${annotations.simulated})`,
      })
      .from(annotations)
      .innerJoin(trials, eq(trials.id, annotations.trial_id))
      .where(and(eq(annotations.job_id, jobId), isOfJob(trials.job_id, jobId), isLabel, condition))
      .groupBy(annotations.text, trials.agent)
      .orderBy(annotations.text, trials.agent),
  )
  const counts = Array.from(
    groupBy(rows, ({ name }) => name),
    ([name, own]): LabelCount => {
      const total = (key: 'count' | 'model_labelled' | 'checked' | 'held'): number =>
        own.reduce((sum, row) => sum + row[key], 0)
      return {
        name,
        count: total('count'),
        agents: own.filter(({ count }) => count > 0).map(({ agent, count }) => ({ agent, count })),
        model_labelled: total('model_labelled'),
        checked: total('checked'),
        held: total('held'),
        simulated: own.some(({ simulated }) => simulated),
      }
    },
  )
  return counts.sort((a, b) => b.count - a.count)
}
