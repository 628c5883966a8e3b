import type { VerifierDefinition } from '@/lib/domain/job/plan'
import type { Agreement, JudgeAgreement } from '../schemas/reviews'
import type { GradedTrial } from './graded-trial'
import { barOfPeople, compareWithPeople } from './judge-agreement'
import { compareReviewers } from './reviewer-agreement'
import { MIN_TRIALS } from './wording'

const MAX_LISTED = 5

interface Grades extends Pick<Agreement, 'is_audit' | 'awaiting'> {
  people: VerifierDefinition
  graded: readonly GradedTrial[]
  /** The Verifiers that were tuned on the grades which are not held out. */
  tuned?: ReadonlySet<string>
  /** The Verifiers of which other versions were tried on these grades. */
  tried?: ReadonlySet<string>
}

export function measureAgreement(
  verifiers: readonly VerifierDefinition[],
  { people, graded, is_audit, awaiting, tuned, tried }: Grades,
): Agreement {
  const scored = graded.filter(({ score }) => score !== null)
  const met = new Set(scored.flatMap(({ automatic }) => automatic.map((result) => result.verifier_name)))

  function compare(verifier: VerifierDefinition): JudgeAgreement {
    // Once there are enough grades to tune a judge on, the held-out ones must stay unseen.
    const isTunable = verifier.kind === 'agent' || tried?.has(verifier.name)
    const listing = { limit: MAX_LISTED, withHeldOut: !isTunable || scored.length < MIN_TRIALS }
    if (!tuned?.has(verifier.name)) return compareWithPeople(verifier, people, scored, listing)
    const heldOut = scored.filter(({ is_held_out }) => is_held_out)
    return { ...compareWithPeople(verifier, people, heldOut, listing), held_out_only: true }
  }

  return {
    name: people.name,
    is_audit,
    bar: barOfPeople(people),
    graded: graded.length,
    awaiting,
    verifiers: verifiers
      .filter(({ name }) => met.has(name))
      .sort((a, b) => Number(b.kind === 'agent') - Number(a.kind === 'agent'))
      .map(compare),
    reviewers: compareReviewers(people.criteria, graded),
  }
}
