import assert from 'node:assert/strict';

/** Every attempt in the JSON reporter's output. */
export function resultsOf(json) {
  const specsOf = ({ specs = [], suites = [] }) => [...specs, ...suites.flatMap(specsOf)];
  const report = JSON.parse(json);
  assert.deepEqual(report.errors, []);
  return specsOf(report).flatMap(({ title, tests }) =>
    tests.flatMap(({ projectName, results }) =>
      results.map((result) => {
        const id = result.attachments.find(({ name }) => name === 'kronikol-test-id')?.body;
        return { ...result, title, project: projectName, id: id && atob(id) };
      }),
    ),
  );
}
