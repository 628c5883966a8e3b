/** Every Job here is made of these Tasks, so what a whole Trial holds is known without asking the product. */

export const CALLS = 3
export const INPUT_TOKENS = 10
/** Every review gives this, on a scale of 1 to 5. */
export const GRADE = { scores: { quality: 3 }, score: 0.5 }

export interface Case {
  /** The Task's name, which no other Job has. */
  name: string
  passes: boolean
  /** What the model says in each call. */
  texts: string[]
}

export function makeCases(job: string, count: number): Case[] {
  return Array.from({ length: count }, (_, index) => {
    const name = `${job}-${index}`
    const texts = Array.from({ length: CALLS }, (_, call) => `${name} call ${call + 1}`)
    return { name, passes: index % 3 > 0, texts }
  })
}
