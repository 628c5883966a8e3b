import type { VerifierDefinition } from '@/lib/domain/job/plan'
import type { GradedTrial } from './graded-trial'
import { barOfPeople, compareWithPeople } from './judge-agreement'
import { compareReviewers } from './reviewer-agreement'
import type { Agreement } from '../schemas/reviews'

interface Grades extends Pick<Agreement, 'is_audit' | 'awaiting'> {
  people: VerifierDefinition
  graded: readonly GradedTrial[]
}

export function measureAgreement(
  verifiers: readonly VerifierDefinition[],
  { people, graded, is_audit, awaiting }: Grades,
): Agreement {
  const met = new Set(graded.flatMap(({ automatic }) => automatic.map((result) => result.verifier_name)))
  return {
    name: people.name,
    is_audit,
    bar: barOfPeople(people),
    graded: graded.length,
    awaiting,
    verifiers: verifiers
      .filter(({ name }) => met.has(name))
      .sort((a, b) => Number(b.kind === 'agent') - Number(a.kind === 'agent'))
      .map((verifier) => compareWithPeople(verifier, people, graded)),
    reviewers: compareReviewers(graded),
  }
}
