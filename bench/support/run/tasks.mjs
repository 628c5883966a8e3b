export function makeTasks(length) {
  return Array.from({ length }, (_, index) => ({
    name: `task-${index}`,
    input: `Repeat the number ${index}.`,
  }))
}
