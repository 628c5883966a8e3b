import { mean } from '@/lib/stats/describe'
import { type CountedTrial, taskMeans } from './agent-result'
import { groupBy } from './group'

export interface TagScore {
  agent: string
  tag: string
  score: number
  /** How many of the tag's Tasks have a value, and so enter the score. */
  tasks: number
}

/** Each Agent's score over the Tasks of each tag. Where it has no value on any of them, it has no entry. */
export function scoreByTag(
  tasks: readonly { name: string; tags: readonly string[] }[],
  trials: readonly Pick<CountedTrial, 'agent' | 'task' | 'outcome' | 'score'>[],
  tags: readonly string[],
): TagScore[] {
  const tagged = tags.map((tag) => ({ tag, own: tasks.filter((task) => task.tags.includes(tag)) }))
  return [...groupBy(trials, ({ agent }) => agent)].flatMap(([agent, played]) => {
    const means = taskMeans(played)
    return tagged.flatMap(({ tag, own }) => {
      const values = own.flatMap(({ name }) => means.get(name) ?? [])
      return values.length > 0 ? [{ agent, tag, score: mean(values), tasks: values.length }] : []
    })
  })
}
