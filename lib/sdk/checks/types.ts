import type { ModelSettings } from '@/lib/contracts/agent'
import type { GivenTask } from '@/lib/contracts/task'
import type { CodeCheck, Judge } from '@/lib/contracts/verifier'
import type { InferredLate } from '../inferred-late'

/** The value, or a function that takes it from the Task. That may give it as text, as a table's cell does. */
type FromTask<Value, Task> = Value | ((task: Task) => unknown)
type Options<Values, Task> = { [Name in keyof Values]?: FromTask<Values[Name], Task> } & Settings
type Settings = Partial<Pick<CodeCheck, 'name' | 'weight' | 'minimum' | 'onlyTagged'>>

/** Data in which any part may come from the Task. A pattern stands for any text that matches it. */
type Data<Task> = FromTask<
  string | number | bigint | boolean | null | RegExp | readonly Data<Task>[] | Fields<Task>,
  Task
>
type Fields<Task> = { readonly [name: string]: Data<Task> }
type Call<Task> = FromTask<
  string | { name: FromTask<string, Task>; arguments?: FromTask<Fields<Task>, Task> },
  Task
>
type Texts<Task> = string | number | readonly FromTask<string | number, Task>[]
type Schema = { safeParseAsync(value: unknown): unknown } | Record<string, unknown>

interface Field {
  /** Checks one field of an answer in JSON, such as `team` or `address.city`. */
  field: string
}

interface Leniency {
  ignoreCase: boolean
  /** Any run of spaces and line breaks counts as one space. */
  ignoreSpacing: boolean
}

/** For each check: its first argument, and its options. */
interface Arguments<Task> {
  equals: [string | number | boolean | readonly Data<Task>[], Leniency & Field & { expected: Data<Task> }]
  contains: [Texts<Task>, Leniency & Field & { expected: Texts<Task>; any: boolean }]
  notContains: [Texts<Task>, Leniency & Field & { expected: Texts<Task> }]
  matches: [RegExp | string, Field & { expected: RegExp | string }]
  similar: [string, Leniency & Field & { expected: string }]
  number: [
    number | string,
    Field & { expected: number | string; tolerance: number; relativeTolerance: number },
  ]
  choice: [string, Field & { expected: string; choices: readonly FromTask<string | number, Task>[] }]
  fields: [readonly string[], Leniency & { expected: Fields<Task>; only: readonly string[] }]
  toolCalled: [string, { expected: Call<Task>; arguments: Fields<Task>; times: number }]
  toolNotCalled: [string, { expected: Call<Task>; arguments: Fields<Task> }]
  toolOrder: [readonly Call<Task>[], { expected: readonly Call<Task>[]; exact: boolean }]
}

type TaskOf<Input, Expected> = GivenTask<NoInfer<Input>, NoInfer<Expected>>
type First<Kind extends keyof Arguments<never>, Task> = FromTask<Arguments<Task>[Kind][0], Task>
type OptionsOf<Kind extends keyof Arguments<never>, Task> = Options<Arguments<Task>[Kind][1], Task>

interface Check<Kind extends keyof Arguments<never>> extends InferredLate {
  <Input, Expected>(
    first?: First<Kind, TaskOf<Input, Expected>> | OptionsOf<Kind, TaskOf<Input, Expected>>,
    options?: OptionsOf<Kind, TaskOf<Input, Expected>>,
  ): CodeCheck<Input, Expected>
}

interface Bound extends InferredLate {
  <Input, Expected>(
    max: FromTask<number, TaskOf<Input, Expected>>,
    settings?: Settings,
  ): CodeCheck<Input, Expected>
}

type JudgeSettings<Shared> = Settings & ModelSettings<NoInfer<Shared>> & Pick<Judge, 'simulated'>
/** It has the types of a check, so that those of the Task reach its arguments. */
type JudgeOf<Input, Expected, Shared> = CodeCheck<Input, Expected> | Judge<Shared>

/** Ready Verifiers. Each compares with the Task's `expected`, unless it is given a value or a function of the Task. */
export interface Checks {
  /** The same text, but for spaces at its ends, or the same data. */
  equals: Check<'equals'>
  /** The answer has this text, or all of these. With `any`, one of them will do. */
  contains: Check<'contains'>
  /** The answer has none of these texts. */
  notContains: Check<'notContains'>
  matches: Check<'matches'>
  notMatches: Check<'matches'>
  /** Scores 1 less the share of characters that would have to be edited. Its `minimum` is 0.8 by default. */
  similar: Check<'similar'>
  /** The number that the answer states, or else its last, is within the larger of the two tolerances. */
  number: Check<'number'>
  /** The answer settles on the right letter or, with `choices`, on the right one of those. */
  choice: Check<'choice'>
  /** The answer is JSON, with nothing around it. */
  json(settings?: Settings): CodeCheck
  /** The answer is JSON that fits a zod schema or a JSON Schema. */
  schema: InferredLate &
    (<Input, Expected>(
      schema?: FromTask<Schema, TaskOf<Input, Expected>>,
      settings?: Settings,
    ) => CodeCheck<Input, Expected>)
  /** The answer is JSON with the answer key's fields, or `only` those that are named. It may have more. */
  fields: Check<'fields'>
  /** The tool was called, with at least these `arguments`. */
  toolCalled: Check<'toolCalled'>
  toolNotCalled: Check<'toolNotCalled'>
  /** These tools were called in this order. Others may come between, unless it is `exact`. */
  toolOrder: Check<'toolOrder'>
  maxTurns: Bound
  /** In US dollars. Where the cost is unknown, it abstains. */
  maxCost: Bound
  /** Of the Agent's own time. Where that is unknown, it abstains. */
  maxSeconds: Bound
  /** A judge decides whether the Agent's work meets a rubric of one line. */
  rubric: InferredLate &
    (<Input, Expected, Shared>(
      rubric: FromTask<string, TaskOf<Input, Expected>>,
      settings: JudgeSettings<Shared>,
    ) => JudgeOf<Input, Expected, Shared>)
  /** A judge decides whether the answer agrees with the answer key. */
  agrees: InferredLate &
    (<Input, Expected, Shared>(
      settings: JudgeSettings<Shared> & { expected?: Data<TaskOf<Input, Expected>> },
    ) => JudgeOf<Input, Expected, Shared>)
}
