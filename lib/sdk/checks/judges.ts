import { z } from 'zod'
import type { Judge } from '@/lib/contracts/verifier'
import { BUILT_IN, type BuiltIn } from '@/lib/runner/verifiers/built-in'
import { anyValue, argumentsFor, refuseBadArguments } from './arguments'
import { defaultNameOf } from './define'

/** It is in the pin, as is the wording below. */
const VERSION = 1
/** The judge is asked for 0 or 1. One that hedges with 0.5 has not said yes. */
const MINIMUM = 0.75
const RUBRIC = { rubric: z.string().trim().min(1) }

type Settings = Omit<Judge, 'name' | 'judge' | 'criteria'> & { name?: string }

function defineJudge(
  builtIn: Omit<BuiltIn, 'version' | 'body' | 'vet' | 'needsTask'>,
  { judge, criterion }: { judge: string; criterion: string },
  { name = builtIn.defaultName, minimum = MINIMUM, ...settings }: Settings,
): Judge {
  const criteria = [{ name: criterion, description: '1 if it does, and 0 if it does not.' }]
  const vet: BuiltIn['vet'] = (task) => builtIn.answerKey?.(task)
  const own = { [BUILT_IN]: { ...builtIn, version: VERSION, body: judge, vet, needsTask: true } }
  return { ...settings, name, minimum, judge, criteria, ...own }
}

/** A rubric from the Task goes with the evidence, since nothing that a Task wrote may enter a judge's instructions. */
export function rubric(given: unknown, settings = {} as Settings): Judge {
  const builtIn = {
    kind: 'rubric',
    arguments: { rubric: given },
    defaultName: defaultNameOf('rubric', given),
  }
  const criterion = 'meets_rubric'
  refuseBadArguments('rubric', RUBRIC, builtIn.arguments)
  if (typeof given === 'string')
    return defineJudge(
      builtIn,
      { judge: `Decide whether the agent's work meets this rubric: ${given}`, criterion },
      settings,
    )
  return defineJudge(
    {
      ...builtIn,
      answerKey: (task) => ({ ...argumentsFor(RUBRIC, builtIn.arguments, task), expected: task.expected }),
    },
    { judge: 'The answer key holds a "rubric". Decide whether the agent\'s work meets it.', criterion },
    settings,
  )
}

export function agrees({ expected, ...settings } = {} as Settings & { expected?: unknown }): Judge {
  const answerKey: BuiltIn['answerKey'] = (task) =>
    argumentsFor({ expected: anyValue }, { expected }, task).expected
  const judge =
    'Decide whether the final answer agrees with the answer key. It agrees if it gives all that the key gives, and ' +
    'contradicts none of it. Wording, layout and further detail do not matter. One that hedges between answers does not agree.'
  return defineJudge(
    { kind: 'agrees', arguments: { expected }, defaultName: 'agrees', answerKey },
    { judge, criterion: 'agrees' },
    settings,
  )
}
