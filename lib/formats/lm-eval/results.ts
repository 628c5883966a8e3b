import { z } from 'zod'
import type { HeadlineFigure, VerifierDefinition } from '@/lib/domain/job/plan'
import { fieldsOf, toText } from '@/lib/values/json'
import { amount, count, orNull, PLAIN_NUMBER, text } from '@/lib/values/lenient'
import { rewardVerifier } from '../import/execution-steps'

const fields = z.record(z.string(), z.unknown())

function byTask<Value>(schema: z.ZodType<Value>): z.ZodType<Map<string, Value | null>> {
  return orNull(z.record(z.string(), orNull(schema))).transform((all) => new Map(Object.entries(all ?? {})))
}

const configSchema = z.object({
  doc_to_text: text,
  doc_to_choice: text,
  metric_list: orNull(
    z.array(z.object({ metric: text, aggregation: text, higher_is_better: orNull(z.boolean()) })),
  ),
  filter_list: orNull(z.array(z.object({ name: z.string() }))),
})

export const resultsSchema = z.object({
  results: byTask(fields),
  group_subtasks: byTask(z.array(z.string())),
  configs: byTask(configSchema),
  higher_is_better: byTask(fields),
  'n-samples': byTask(z.object({ effective: count })),
  /** Where the run was made from Python and saved whole. */
  samples: byTask(z.array(z.unknown())),
  config: orNull(fields),
  model_name: text,
  /** In seconds since 1970. */
  date: amount,
})
export type Results = z.infer<typeof resultsSchema>

/** A figure of a task's that is the mean of one value for each document. */
export interface Metric {
  /** Such as `exact_match,strict-match`. */
  key: string
  name: string
  filter: string
  /** It is the task's score. The others are only recorded. */
  isMain: boolean
}

const RIGHT_OR_WRONG = /(^|_)(acc|em|exact_match|math_verify)(_|$)|^pass(@|_at_)1$/
const STANDARD_ERROR = /_stderr(,|$)/

/** The names in a task's templates, or in their Python code, which may be fields of a document that its prompt shows. */
export function promptedNames(results: Results, task: string): Set<string> {
  const { doc_to_text, doc_to_choice } = results.configs.get(task) ?? {}
  const uses = [doc_to_text, doc_to_choice].flatMap(
    (source) => source?.match(/^\w+$|\{[{%].*?[%}]\}|\[["']\w+["']\]/gs) ?? [],
  )
  return new Set(uses.join(' ').match(/\w+/g))
}

export function isGroup({ group_subtasks }: Results, name: string): boolean {
  return Boolean(group_subtasks.get(name)?.length)
}

/** In the order declared. The first that is better when higher is the main one, since metrics differ in scale and direction. */
export function metricsOf(
  results: Results,
  task: string,
  keys = Object.keys(results.results.get(task) ?? {}),
): Metric[] {
  const { metric_list: declared, filter_list: filters } = results.configs.get(task) ?? {}
  const means = keys.flatMap((key) => {
    const [, name, filter] = /^([^,]+),(.+)$/.exec(key) ?? []
    if (!name || !filter || STANDARD_ERROR.test(key)) return []
    const { aggregation, higher_is_better } = declared?.find(({ metric }) => metric === name) ?? {}
    if (
      aggregation
        ? !/^(nan)?mean$/.test(aggregation)
        : /perplexity|bits_per_byte|^(bleu|chrf|ter|f1|mcc)$/.test(name)
    )
      return []
    return {
      key,
      name,
      filter,
      isHigherBetter: (results.higher_is_better.get(task)?.[name] ?? higher_is_better) !== false,
    }
  })
  const placeOf = (names: readonly (string | null)[] = [], name: string): number =>
    names.includes(name) ? names.indexOf(name) : names.length
  const [filterNames, metricNames] = [filters?.map(({ name }) => name), declared?.map(({ metric }) => metric)]
  means.sort(
    (a, b) =>
      placeOf(filterNames, a.filter) - placeOf(filterNames, b.filter) ||
      placeOf(metricNames, a.name) - placeOf(metricNames, b.name),
  )
  const main = means.find(({ isHigherBetter }) => isHigherBetter)
  return means.map(({ key, name, filter }) => ({ key, name, filter, isMain: key === main?.key }))
}

export function verifierOf({ key, name, filter, isMain }: Metric): VerifierDefinition {
  return {
    ...rewardVerifier(key, `The metric ${name} of lm-evaluation-harness, after the filter ${filter}.`),
    weight: Number(isMain),
    minimum: RIGHT_OR_WRONG.test(name) ? 1 : null,
  }
}

/** A figure answers to our score only where one task, or one group, is the whole run. */
export function headlineOf(results: Results): HeadlineFigure[] {
  const members = new Set([...results.group_subtasks.values()].flat())
  const names = [...results.results.keys()].toSorted(
    (a, b) => Number(members.has(a)) - Number(members.has(b)),
  )
  const isOne = names.filter((name) => !members.has(name)).length === 1
  return names.flatMap((name, index) => {
    const main = isOne && index === 0 && metricsOf(results, name).find(({ isMain }) => isMain)?.key
    return Object.entries(fieldsOf(results.results.get(name))).flatMap(([key, given]): HeadlineFigure[] => {
      // The harness writes as text a number that Python's JSON cannot, such as NumPy's float32.
      const value = key !== 'alias' && PLAIN_NUMBER.test(toText(given)) ? Number(given) : given
      const isShown =
        typeof value === 'number' &&
        !/^sample(s|_len|_count)$/.test(key) &&
        (!STANDARD_ERROR.test(key) || names.length === 1)
      if (!isShown) return []
      return [
        {
          label: `${name} ${key.replace(/,none$/, '')}`,
          value,
          agent: null,
          figure: key === main ? 'score' : null,
          rule: null,
        },
      ]
    })
  })
}
